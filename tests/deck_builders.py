"""An invented paper for the deck builder's tests, and helpers that look into a deck."""

import re
from itertools import count

from support import make_paper

_SYLLABLES = ["bal", "cor", "dun", "fen", "gar", "hol", "jas", "kel", "lom", "mur", "nov", "pel"]

ABSTRACT = [
    "Orchards lose a third of their fruit to late frost.",
    "Existing heaters waste fuel because growers cannot predict cold air pockets.",
    "We propose FrostNet, a wireless forecast service for hillside orchards.",
    "FrostNet combines soil probes with a terrain model.",
    "Our experiments show that FrostNet reduces fuel use by 41%.",
]
CONCLUSION = [
    "Cheap probes and a terrain model predict cold air pockets six hours ahead.",
    "Growers who followed the forecast saved 93% of their blossom.",
    "In future work we plan to cover vineyards on river banks.",
]


def filler(numbers):
    """A sound sentence that shares no content word with any other."""
    one, two, three, four, five = (_word(next(numbers)) for _ in range(5))
    return f"The {one} {two} is near the {three} {four} of the {five}."


def _word(number):
    return "".join(_SYLLABLES[number // 12**place % 12] for place in range(3))


def orchard_paper(per_section=8, **fields):
    """Every other sentence of its body is selected."""
    numbers = count()
    outline = [
        ("Abstract", 1, ABSTRACT),
        ("Introduction", 1, None),
        ("Sensor design", 1, None),
        ("Soil probes", 2, None),
        ("Terrain model", 2, None),
        ("Results", 1, None),
        ("Discussion", 1, None),
        ("Conclusion", 1, CONCLUSION),
        ("Acknowledgements", 1, ["We are indebted to the valley cooperative for its patient growers."]),
    ]
    sentences = []
    for section, (_, _, texts) in enumerate(outline):
        for at, text in enumerate(texts or [filler(numbers) for _ in range(per_section)]):
            spans = [{"page": 1 + section // 2, "box": [72, 90, 290, 130]}]
            is_selected = bool(texts) or at % 2 == 0
            sentences.append(
                {
                    "text": text,
                    "section": section,
                    "spans": spans,
                    "score": 1 / (1 + at),
                    "selected": is_selected,
                }
            )
    sections = [{"title": title, "level": level} for title, level, _ in outline]
    title = "FrostNet: Frost Forecasts for Orchards"
    return make_paper(*sentences, **{"title": title, "sections": sections, **fields})


def selected(*texts, **fields):
    """A paper that is all selected. A sentence is a string, or a string and its section."""
    pairs = [(text, None) if isinstance(text, str) else text for text in texts]
    return make_paper(*({"text": text, "section": at, "selected": True} for text, at in pairs), **fields)


def figure(label="Figure 1", caption="Probe layout on the north slope.", box=(72, 60, 300, 200), **fields):
    return {
        "kind": label.split()[0].lower(),
        "label": label,
        "caption": caption,
        "page": 3,
        "box": list(box),
        **fields,
    }


def first_in(paper, title):
    section = [s["title"] for s in paper["sections"]].index(title)
    return next(i for i, sentence in enumerate(paper["sentences"]) if sentence["section"] == section)


def bullets(deck):
    return [bullet for slide in deck["slides"] for bullet in slide["bullets"]]


def shown(deck):
    return {bullet["sentence"] for bullet in bullets(deck) if "sentence" in bullet}


def titles(deck):
    return [slide["title"] for slide in deck["slides"]]


def slide_of(deck, sentence):
    return next(s for s in deck["slides"] if any(b.get("sentence") == sentence for b in s["bullets"]))


def is_deletion(bullet, source):
    words = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
    remaining = iter(words.findall(source.lower()))
    return all(word in remaining for word in words.findall(bullet.lower()))
