"""A test as papers report it: "t(203) = 6.02, p < .001, d = 0.42". It looks like a formula, and is prose."""

import re

_P_VALUE = re.compile(r"\b[Pp] ?[<=>≤] ?0?[.·]\d")
_IS_NUMBER = r"(?: ?\([\d.,; N=]+\))? ?[=<>≤] ?[−-]?\d*[.·]?\d+%?"
_WORKING = r"(?:[tFUWHzZ]|χ(?:\^?2|²)|SD|SEM?|MSE|df)"
_OUTCOME = r"(?:[PpMNnrdgbBβρ]|Mdn|OR|HR|RR|[ηωR][\w^²]{0,4}|BF\w*)"
_VALUE = re.compile(rf"(?:[,;] )?(?<![\w^])(?:{_WORKING}|{_OUTCOME}){_IS_NUMBER}")
# Letters such as "t" and "H" also name times and heights, so a test statistic stands right before its p.
_STATISTIC = rf"(?:{_WORKING}{_IS_NUMBER}[,;] )+(?={_P_VALUE.pattern})"
_WORKINGS = re.compile(rf"(?:(?<=[,;] )|(?<=\()){_STATISTIC}|[,;] (?:SD|SEM?){_IS_NUMBER}(?=\))")


def without_statistics(text: str) -> str:
    """The words of a sentence that reports a test, for judging it as prose."""
    return _VALUE.sub("", text).replace(" ()", "") if _P_VALUE.search(text) else text


def without_workings(text: str) -> str:
    """Without the test statistic and the spread. Means, effect sizes and the p-value stay."""
    return _WORKINGS.sub("", text) if _P_VALUE.search(text) else text
