"""Local plus global attention between sentences (SciBERTSUM, section 4.2, after Longformer).

A sentence attends to `window` sentences on each side and to the global ones; a global one attends to all.
No sentences-by-sentences matrix is ever built: time and memory are sentences x (3 window + 2 globals).
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

MIN_BLOCK = 8  # smaller matrix products are all overhead


def choose_globals(counts: Sequence[int], share: float, limit: int, *, random: bool) -> Tensor:
    """Each paper's global sentences, padded with -1: (papers, globals). Evenly spaced unless `random`.

    A share of the sentences attending to all of them would be quadratic again, hence the `limit`.
    """
    rows = []
    for count in counts:
        wanted = min(round(share * count), limit)
        spaced = (2 * torch.arange(wanted) + 1) * count // max(1, 2 * wanted)
        rows.append(torch.randperm(count)[:wanted] if random else spaced)
    return torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)


def dense_attention(query: Tensor, key: Tensor, value: Tensor, real: Tensor) -> Tensor:
    return functional.scaled_dot_product_attention(query, key, value, attn_mask=real[:, None, None, :])


def sparse_attention(
    query: Tensor, key: Tensor, value: Tensor, real: Tensor, window: int, globals_: Tensor
) -> Tensor:
    """`query`, `key`, `value` and the result are (papers, heads, sentences, size).

    `real` is (papers, sentences) and false for padding; `globals_` comes from `choose_globals`.
    """
    papers, heads, count, size = query.shape
    is_used = globals_ >= 0  # (papers, globals)
    slots = globals_.masked_fill(~is_used, count)  # unused ones point at a spare row past the end
    is_global = real.new_zeros(papers, count + 1).scatter(1, slots, True)[:, :count]
    rows = globals_.clamp(min=0)[:, None, :, None].expand(-1, heads, -1, size)
    global_query, global_key, global_value = (x.gather(2, rows) for x in (query, key, value))

    # A global sentence inside the window must count once, so it is left out of the local keys.
    output = _attend_locally(query, key, value, real & ~is_global, window, global_key, global_value, is_used)
    if not globals_.shape[1]:
        return output
    from_globals = dense_attention(global_query, key, value, real)  # (papers, heads, globals, size)
    spare = functional.pad(output, (0, 0, 0, 1))
    return spare.scatter(2, slots[:, None, :, None].expand_as(rows), from_globals)[:, :, :count]


def _attend_locally(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    is_local: Tensor,
    window: int,
    global_key: Tensor,
    global_value: Tensor,
    is_used: Tensor,
) -> Tensor:
    """Cut the paper into blocks no shorter than the window: a block's keys lie in it or in its neighbours."""
    count, size = query.shape[2:]
    block = max(min(window, count), MIN_BLOCK)
    tail = -count % block

    def neighbours(x: Tensor) -> Tensor:  # (..., sentences, size) -> (..., blocks, size, 3 block)
        return functional.pad(x, (0, 0, block, tail + block)).unfold(-2, 3 * block, block)

    # Eq. 5 divides by the root of the number of heads and Eq. 6 multiplies by the values. Both are slips.
    scaled = functional.pad(query, (0, 0, 0, tail)) / size**0.5
    local = scaled.unflatten(2, (-1, block)) @ neighbours(key)  # (papers, heads, blocks, block, 3 block)
    offsets = torch.arange(3 * block, device=query.device) - block
    in_window = (offsets - offsets[block : 2 * block, None]).abs() <= window  # (block, 3 block)
    allowed = in_window & neighbours(is_local[:, None, :, None])

    # Eq. 7 masks with 0, which softmax would still attend to. The lowest float acts as minus infinity,
    # but leaves no NaN in a padding row whose keys are all masked.
    lowest = torch.finfo(local.dtype).min
    local = local.masked_fill(~allowed, lowest).flatten(2, 3)
    distant = (scaled @ global_key.mT).masked_fill(~is_used[:, None, None, :], lowest)
    weights = torch.cat([local, distant], dim=-1).softmax(-1)  # (papers, heads, padded, 3 block + globals)

    near = weights[..., : 3 * block].unflatten(2, (-1, block)) @ neighbours(value).mT
    output: Tensor = near.flatten(2, 3) + weights[..., 3 * block :] @ global_value
    return output[:, :, :count]
