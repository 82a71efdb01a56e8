"""The user's pins and bans."""

import re
from collections.abc import Sequence

from scislides.errors import ScislidesError, notice
from scislides.paper import Paper, name_of
from scislides.text.patterns import expression_match, text_match


def check_pattern(option: str, pattern: str) -> None:
    if not pattern:
        raise ScislidesError(f"{option} has an empty pattern, which would match every sentence")
    try:
        re.compile(pattern, re.IGNORECASE)
    except (re.error, OverflowError) as error:
        raise ScislidesError(
            f"{option} '{pattern}' is not a regular expression ({error}): put \\ before a special character"
        ) from error


def pins_and_bans(paper: Paper, pins: Sequence[str], bans: Sequence[str]) -> tuple[list[int], set[int]]:
    """A sentence's own `keep` decides first, then a ban's pattern, then a pin's."""
    pinned, banned = _matches(paper, "--pin", pins), _matches(paper, "--ban", bans)
    verdicts = dict.fromkeys(pinned, True) | dict.fromkeys(banned, False)
    for index, sentence in enumerate(paper["sentences"]):
        if sentence.get("keep") is not None:
            verdicts[index] = bool(sentence["keep"])
    for index in sorted(pinned | banned):
        if index in (banned if verdicts[index] else pinned):
            winner = "pin" if verdicts[index] else "ban"
            notice(f"{name_of(paper)}: sentence {index} is both pinned and banned, and the {winner} holds")
    return sorted(i for i in verdicts if verdicts[i]), {i for i in verdicts if not verdicts[i]}


def _matches(paper: Paper, option: str, patterns: Sequence[str]) -> set[int]:
    """A pattern also matches as plain text, so that words pasted from the paper, "O(n)" too, work."""
    texts = [sentence["text"] for sentence in paper["sentences"]]
    matches: set[int] = set()
    for pattern in patterns:
        check_pattern(option, pattern)
        as_text, as_expression = (
            {index for index, text in enumerate(texts) if match(pattern, text) is not None}
            for match in (text_match, expression_match)
        )
        if not as_text | as_expression:
            notice(f"{name_of(paper)}: {option} '{pattern}' matches no sentence")
        elif as_text and len(more := as_expression - as_text) > len(as_text):
            notice(
                f"{name_of(paper)}: {option} '{pattern}' matches {len(more)} more sentences as a regular "
                "expression than as text: put \\ before its special characters if you mean only the text"
            )
        matches |= as_text | as_expression
    return matches
