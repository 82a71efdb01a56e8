"""Which sentences a talk can use, and how gladly."""

from dataclasses import dataclass

from scislides.paper import Paper, count_words
from scislides.text import standalone
from scislides.text.roles import section_roles

LEAST_PRESENTABLE_SHARE = 0.1  # with less, the text is notes or another script, and the tests do not apply
EASY_WORDS = 24  # a longer sentence seldom shortens to a good bullet
SHORT_WORDS = 9  # a shorter one seldom says anything

# What is left of a sentence's value on a slide.
ROLE_DISCOUNTS = {"related": 0.3, "background": 0.8}
EXTRA_WORD_DISCOUNT = 0.96
SHORT_DISCOUNT = 0.6
MATHS_SIGN_DISCOUNT = 0.6
VAGUE_DISCOUNT = 0.4


@dataclass(frozen=True)
class Verdict:
    discount: float = 1.0
    leans: bool = False  # on the sentence before it


def sentence_roles(paper: Paper) -> list[str | None]:
    roles = dict(enumerate(section_roles(paper.get("sections") or [])))
    sections = (sentence.get("section") for sentence in paper["sentences"])
    return [None if section is None else roles.get(section) for section in sections]


def judge(paper: Paper, *, story: bool, talk: bool) -> dict[int, Verdict]:
    """A verdict on each sentence that may be chosen. A talk's rules are stricter than a summary's."""
    sentences, roles = paper["sentences"], sentence_roles(paper)
    barred = ("back", "appendix") if story else ("back",)
    body = [i for i, sentence in enumerate(sentences) if roles[i] not in barred and sentence["text"].strip()]
    sound = [i for i in body if story and _is_sound(paper, i)]
    if len(sound) <= LEAST_PRESENTABLE_SHARE * len(body):
        return dict.fromkeys(body, Verdict())
    texts = {index: sentences[index]["text"] for index in sound}
    if not talk:
        return {index: Verdict(leans=standalone.leans_back(text)) for index, text in texts.items()}
    return {
        index: Verdict(slide_discount(text) * ROLE_DISCOUNTS.get(roles[index] or "", 1))
        for index, text in texts.items()
        if not standalone.leans_back(text) and not standalone.cites_display(text)
    }


def _is_sound(paper: Paper, index: int) -> bool:
    sentence = paper["sentences"][index]
    flagged = {"maths", "garbled"}.intersection(sentence.get("flags") or ())
    return not flagged and standalone.fault_of(sentence["text"]) is None


def slide_discount(text: str) -> float:
    words = count_words(text)
    return (
        EXTRA_WORD_DISCOUNT ** max(0, words - EASY_WORDS)
        * MATHS_SIGN_DISCOUNT ** standalone.maths_signs(text)
        * (SHORT_DISCOUNT if words < SHORT_WORDS else 1)
        * (VAGUE_DISCOUNT if standalone.may_lean_back(text) else 1)
    )
