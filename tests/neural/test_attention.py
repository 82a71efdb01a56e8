import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

from scislides.models.neural.attention import choose_globals, sparse_attention


def masked_dense(query, key, value, window, globals_):
    """One paper's attention straight from its definition."""
    places = torch.arange(query.shape[1])
    is_global = torch.isin(places, globals_)
    allowed = ((places[:, None] - places).abs() <= window) | is_global | is_global[:, None]
    scores = query @ key.mT / query.shape[-1] ** 0.5
    return scores.masked_fill(~allowed, -torch.inf).softmax(-1) @ value


@given(
    counts=st.lists(st.integers(1, 45), min_size=1, max_size=3),
    window=st.sampled_from([0, 1, 3, 8, 11, 50]),
    share=st.sampled_from([0, 0.1, 0.4, 1]),
    random=st.booleans(),
)
def test_sparse_equals_masked_dense_in_value_and_gradient(counts, window, share, random):
    torch.manual_seed(0)
    inputs = torch.randn(3, len(counts), 2, max(counts), 4, dtype=torch.float64, requires_grad=True)
    real = torch.arange(max(counts)) < torch.tensor(counts)[:, None]
    globals_ = choose_globals(counts, share, 200, random=random)
    output = sparse_attention(*inputs, real, window, globals_)
    sparse = torch.cat([output[i, :, :n] for i, n in enumerate(counts)], dim=1)
    dense = torch.cat(
        [masked_dense(*inputs[:, i, :, :n], window, globals_[i]) for i, n in enumerate(counts)], 1
    )
    assert output.isfinite().all()
    torch.testing.assert_close(sparse, dense)
    torch.testing.assert_close(*(torch.autograd.grad(x.square().sum(), inputs) for x in (sparse, dense)))


def test_ten_times_the_sentences_take_ten_times_the_arithmetic():
    def operations(count):
        globals_ = choose_globals([count], 0.4, 200, random=False)
        with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
            sparse_attention(
                *torch.ones(3, 1, 1, count, 4), torch.ones(1, count, dtype=torch.bool), 50, globals_
            )
        return counter.get_total_flops()

    assert operations(5000) / operations(500) == pytest.approx(10)


def test_globals_are_evenly_spaced_at_inference_and_drawn_in_training():
    assert choose_globals([10, 5, 1], 0.2, 200, random=False).tolist() == [[2, 7], [2, -1], [-1, -1]]
    torch.manual_seed(0)
    first, second = (set(choose_globals([100], 0.2, 200, random=True)[0].tolist()) for _ in range(2))
    assert len(first) == len(second) == 20
    assert first != second
