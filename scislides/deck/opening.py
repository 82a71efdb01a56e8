"""The opening of a talk: first the problem, then the authors' answer.

The abstract and the introduction both take that course. So each is cut where the authors turn to their
own work, and the halves are woven together instead of telling the same story twice.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scislides.deck.chapters import Chapter, Place
from scislides.deck.cues import CLEAR_CUE, cue_strength, has_quantity
from scislides.text.sentences import opens_with
from scislides.text.standalone import WRITING
from scislides.text.story import MADE_THING, OURS_BUT_NOT_THIS_WORK, cites_others, reports_work

OWN_WORK_REACH = 4  # after a "we", so many sentences of its paragraph are still about the authors' work
PROBLEM_SENTENCES = 2  # in an abstract that never says "we"
LATEST_PROBLEM = 5  # an abstract has stated its problem within so many sentences

# Not "the contribution of wind to frost damage", nor an activity such as "open source contribution".
_CONTRIBUTION = re.compile(
    r"\b(?:[Cc]ontributions|Contribution"
    r"|(?i:an?|the|our|my|its|this|one|another|main) (?:[\w’'-]+ ){0,3}contribution)\b"
    rf"(?! (?:of|from) (?![A-Z]|our |my |th(?:is|e) (?:\w+ )?{WRITING}\b))"
)
_OWN_WORK = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|I [a-z]+|[Tt]he proposed|(?:is|are) (?:proposed|presented|introduced)"
    r"|[Tt]h(?:is|e present|e current) (?:paper|study|work|article|thesis|dissertation))\b"
    rf"|{_CONTRIBUTION.pattern}"
)
_OPENS_WITH_AUTHORS = re.compile(
    rf"We |In this |Our (?!{OURS_BUT_NOT_THIS_WORK}|preliminary|experience|ability|societ|world"
    r"|(?:\w+ )?(?:understanding|knowledge))"
)
_STATE_OF_THE_FIELD = re.compile(
    r"\b[Tt]here ha(?:s|ve) (?:\w+ )?been\b|\b(?:past|last|[Rr]ecent) (?:\w+ )?(?:years|decades?)\b"
    r"|^(?:(?:Most|Many|Several|Some|Much) (?:of the )?)?"
    r"(?i:existing|previous|prior|current|recent|traditional|earlier|conventional)(?:ly)?\b"
    r"|\bha(?:s|ve) (?:\w+ly )?been (?:\w+ly )?"
    r"(?:used|studied|proposed|applied|shown|investigated|developed)\b"
)
_OTHERS_MEANS = re.compile(
    r"(?:\S+ ){1,4}(?:approaches|algorithms|techniques|solutions|methods|systems|tools|work|studies)\b"
)
_PAST = re.compile(r"\b(?:was|were|had|did|failed|could)\b")
_GOES_ON_ABOUT_WORK = re.compile(rf"It\b|This\b|(?:[\w-]+ ){{0,4}}?[Tt]he {MADE_THING}(?! (?:of|in|by)\b)")


class Line(NamedTuple):
    sentence: int
    text: str
    paragraph_start: int
    is_item: bool


def speaks_of_own_work(text: str, names: Sequence[str]) -> bool:
    return bool(_OWN_WORK.search(text)) or any(name in text for name in names)


def place_opening(
    abstract: list[Line], introduction: list[Line], names: Sequence[str], headlines: set[int]
) -> dict[int, Place]:
    counts_them = any(_CONTRIBUTION.search(line.text) for line in introduction)
    problem = Chapter(-2, "Motivation", "motivation")
    answer = Chapter(-1, "Contributions" if counts_them else "This work", "contribution")
    places: dict[int, Place] = {}
    for lines, own in (
        (abstract, _own_abstract(abstract, names, headlines)),
        (introduction, _own_work(introduction, names)),
    ):
        answering = set(own)
        for chapter, half in ((problem, [line for line in lines if line not in answering]), (answer, own)):
            places |= {line.sentence: (chapter, at / len(half)) for at, line in enumerate(half)}
    return places


def _turn(lines: list[Line], names: Sequence[str], otherwise: int) -> int:
    """How many sentences come before the authors turn to their own work. A passing "we" is no turn."""
    speaking = [at for at, line in enumerate(lines) if speaks_of_own_work(line.text, names)]
    cues = (
        (at, cue_strength(lines[at].text, beat)) for at in speaking for beat in ("contribution", "method")
    )
    return next((at for at, cue in cues if cue >= CLEAR_CUE), speaking[0] if speaking else otherwise)


def _own_abstract(lines: list[Line], names: Sequence[str], headlines: set[int]) -> list[Line]:
    """An abstract may report the work in the passive, and may go back to the problem or cite others."""
    turn = _turn(lines, names, min(PROBLEM_SENTENCES, len(lines) - 1))
    earlier = (
        at
        for at, line in enumerate(lines[:turn])
        if line.sentence in headlines or reports_work(line.text) or _is_about_tool(line.text, names)
    )
    turn = next(earlier, turn)
    # Past the last "we", a sentence on what others fail at is a result.
    last = max((at for at, line in enumerate(lines) if speaks_of_own_work(line.text, names)), default=0)
    background = [line for line in lines[turn + 1 : min(last, LATEST_PROBLEM)] if _states_problem(line.text)]
    background += [line for line in lines[turn + 1 :] if _is_cited(line.text)]
    return [
        line
        for line in lines[turn:]
        if line not in background or line.sentence in headlines or speaks_of_own_work(line.text, names)
    ]


def _is_about_tool(text: str, names: Sequence[str]) -> bool:
    """A title's first word may name the subject, as "Sepsis" and "p53" do, but "frostd" is a program."""
    return any(name.isalpha() and name.islower() and opens_with(text, name) for name in names)


def _states_problem(text: str) -> bool:
    """As against a finding: "However, the drug failed" or "Current smokers had more strokes"."""
    is_field = _STATE_OF_THE_FIELD.match(text) and _OTHERS_MEANS.match(text)
    is_found = _PAST.search(text) or has_quantity(text) or reports_work(text)
    return bool(is_field or cue_strength(text, "problem") >= CLEAR_CUE) and not is_found


def _own_work(lines: list[Line], names: Sequence[str]) -> list[Line]:
    """The sentences that stay with the authors' work, as against those that go back to the background."""
    turn = _turn(lines, names, len(lines))
    own = [line for line in lines[:turn] if _OPENS_WITH_AUTHORS.match(line.text)]
    spoke = -1
    for line in lines[turn:]:
        if speaks_of_own_work(line.text, names):
            spoke = line.sentence
            own.append(line)
            continue
        is_near = line.paragraph_start <= spoke and line.sentence - spoke <= OWN_WORK_REACH
        stays = line.is_item or (is_near and not _is_background(line.text))
        goes_on = own and own[-1].sentence == line.sentence - 1 and stays
        if goes_on and cue_strength(line.text, "problem") < CLEAR_CUE:
            own.append(line)
    return own


def _is_background(text: str) -> bool:
    return bool(_STATE_OF_THE_FIELD.search(text)) or _is_cited(text)


def _is_cited(text: str) -> bool:
    """A bullet loses its citation, so under "This work" another's finding would pass for the speaker's."""
    return cites_others(text) and not _GOES_ON_ABOUT_WORK.match(text)
