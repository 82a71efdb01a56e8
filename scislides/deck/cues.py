"""What a sentence's wording says that it does. Each answer is asked for many times, so it is kept."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from scislides.text import story

CLEAR_CUE, GAP_CUE = 1.2, 1.0  # see story.cue_strength

cue_strength = lru_cache(maxsize=4096)(story.cue_strength)

_LOOKS_BACK = r"\b[Ww]e (?:have )?(?:presented|proposed|introduced|developed|shown|showed)\b"
_PLAN = re.compile(
    r"\b(?:[Ff]uture|[Ff]urther (?:work|research|stud|investigat)|(?:plan|intend|hope|like|interesting) to"
    r"|[Ww]e will\b|open (?:problem|question)|remains? to|next step|are interested in|long-term goal"
    r"|(?:room|potential) for (?:further )?(?:improv|enhanc))"
)
_MAY_BE_PLAN = re.compile(
    r"\b(?:will\b|would be|could (?:also )?be(?! (?:due|because|explained|attributed|caused|even)\b)"
    rf"|(?:[Cc]urrently|ongoing|directions?\b(?! of (?!research|work|study)))(?!.*{_LOOKS_BACK}))"
)
_REPORTED = re.compile(
    r"(?<!\b[Tt]o )\b(?:show(?:s|ed|n|ing)?|f[io]u?nd|demonstrat\w+|prove[ds]?|reveal\w*|observed?) that\b"
    r"(?:(?!, (?:and|but) )[^;])*"
)
_OBSERVES = re.compile(
    r"\b(?:than|outperform\w*|best|worst|highest|lowest|fastest|significant(?:ly)?|(?:in|de)creas(?:es?|ed)"
    r"|(?:reduc|improv|achiev)(?:es|ed)|grows|drops|remain(?:s|ed)|whereas)\b"
)
_OFFER = r"(?:propos|present|introduc|develop|describ|releas)\w*"
_OFFERS = re.compile(rf"(?:We|This (?:paper|work|study)) (?:have )?{_OFFER}(?: and {_OFFER})?")
# Not "We present Bayesian bounds": a name has an inner capital or digit, or ends its phrase.
_OFFERED_NAME = re.compile(
    r"(?: an? (?:[\w-]+ ){0,5}?[\w-]+,? (?:called|named))? "
    r"([A-Z][a-z]+(?=[,:]|$)|\w+[A-Z\d][\w-]*(?=[,:^]|$| (?:to|as|for|which|that)\b))"
)
_DURATION = re.compile(r"\d (?:seconds|minutes|hours|days)\b")


@lru_cache(maxsize=1024)
def has_quantity(text: str) -> bool:
    return story.has_quantity(text) or bool(_DURATION.search(text))


def is_observation(text: str) -> bool:
    """Whether it reports a trend or a comparison, such as a plot or a table shows."""
    return bool(_OBSERVES.search(text))


def looks_ahead(text: str) -> bool:
    """Whether it speaks of work to come. In "We show that plums will freeze" the "will" is a finding's."""
    return states_plan(text) or bool(_MAY_BE_PLAN.search(_REPORTED.sub("", text)))


def states_plan(text: str) -> bool:
    return bool(_PLAN.search(text))


def offered_name(text: str) -> str | None:
    """The name that a bullet introduces; "" if it introduces something unnamed, and None if nothing."""
    offer = _OFFERS.match(text)
    name = offer and _OFFERED_NAME.match(text, offer.end())
    return offer and (name[1] if name else "")


def is_gap(text: str) -> bool:
    """Whether it says that something is hard, lacking or unknown."""
    return cue_strength(text, "problem") >= GAP_CUE


def is_finding(text: str) -> bool:
    result = cue_strength(text, "result") + has_quantity(text) + 0.3 * ("%" in text or "×" in text)
    return result >= CLEAR_CUE and result > cue_strength(text, "contribution") - 1


def mostly(texts: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(text)) for text in texts) > len(texts)
