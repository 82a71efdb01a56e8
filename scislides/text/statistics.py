"""A test as papers report it: "t(203) = 6.02, p < .001, d = 0.42". It looks like a formula, and is prose."""

import re

_P_VALUE = re.compile(r"\b[Pp] ?[<=>≤] ?0?[.·]\d")
_DEGREES = r" ?\([\d.,; N=]+\)"  # of freedom
_IS_NUMBER = r" ?[=<>≤] ?[−-]?(?:\d+(?:[.·]\d+)?|[.·]\d+)%?"
_SYMBOL = r"(?:[tFUWHzZPpMNnrdgbBβρ]|χ(?:\^?2|²)|SD|SEM?|MSE|df|Mdn|OR|HR|RR|[ηωR][\w^²]{0,4}|BF\w{0,3})"
_VALUE = re.compile(rf"(?:[,;] )?(?<![\w^]){_SYMBOL}(?:{_DEGREES})?{_IS_NUMBER}")
# Without its degrees of freedom, "t" may be a time and "F" a score.
_TEST_STATISTIC = re.compile(
    rf"(?:(?<=[,;] )|(?<=\())(?:[tF]|χ(?:\^?2|²)){_DEGREES}{_IS_NUMBER}[,;] (?={_P_VALUE.pattern})"
)
_MEAN_AND_SPREAD = re.compile(rf"(\(M{_IS_NUMBER})[,;] (?:SD|SEM?){_IS_NUMBER}(?=\))")
_IS_ABOUT_SPREAD = re.compile(r"\b(?:vari(?:ance|ab|ed|ation)|spread|dispers)", re.IGNORECASE)


def without_statistics(text: str) -> str:
    """The words of a sentence that reports a test, for judging it as prose."""
    return _VALUE.sub("", text).replace(" ()", "") if _P_VALUE.search(text) else text


def without_workings(text: str) -> str:
    """Without the test statistic and the spread. Means, effect sizes and the p-value stay."""
    if not _P_VALUE.search(text) or _IS_ABOUT_SPREAD.search(text):
        return text
    return _MEAN_AND_SPREAD.sub(r"\1", _TEST_STATISTIC.sub("", text))
