"""A selection as text for people: what was chosen, where it stands, and what it adds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from textwrap import fill

from scislides.paper import Paper, name_of, selected_words
from scislides.select.objective import term_worths
from scislides.text.stems import STOP_WORDS
from scislides.text.terms import WORD, terms_of

SHOWN_TERMS = 6
WIDTH = 100
INDENT = " " * 4


def explain(paper: Paper) -> str:
    """Describe a record that `select` has returned."""
    options, sentences = paper["stages"]["select"]["options"], paper["sentences"]
    chosen = [index for index, sentence in enumerate(sentences) if sentence["selected"]]
    lines = [
        f"{name_of(paper)}: {len(chosen)} of {len(sentences)} sentences, {selected_words(paper)} words "
        f"(budget {options['budget']} {options['unit']}; {options['objective']}, {options['solver']})"
    ]
    worths = term_worths(paper) if options["objective"] == "coverage" else None
    held: Counter[str] = Counter()
    for index in chosen:
        sentence = sentences[index]
        spans = sentence.get("spans")
        facts = [f"sentence {index}", f"page {spans[0].get('page', '?') if spans else '?'}"]
        facts += [f"score {sentence['score']:.3g}", *(["pinned"] if "control" in sentence else [])]
        facts += [sentence["beat"]] if "beat" in sentence else []
        lines += ["", ", ".join(facts), _indented(sentence["text"])]
        if worths is not None:
            lines.append(_indented(f"adds: {_added_terms(sentence['text'], worths, held) or 'nothing new'}"))
    return "\n".join(lines) + "\n\n"


def _added_terms(text: str, worths: Mapping[str, Sequence[float]], held: Counter[str]) -> str:
    """The best terms that no earlier sentence holds, as this one spells them. Updates `held`."""
    words = WORD.findall(text)
    spellings = [[word] for word in words] + [words[start : start + 2] for start in range(len(words) - 1)]
    added = {}
    for term, spelling in zip(terms_of(text), spellings, strict=True):
        if not held[term] and worths.get(term) and STOP_WORDS.isdisjoint(map(str.lower, spelling)):
            added[" ".join(spelling)] = max(worths[term])
        held[term] += 1
    best = sorted(added, key=added.__getitem__, reverse=True)[:SHOWN_TERMS]
    return ", ".join(f"{term} {added[term]:.2f}" for term in best)


def _indented(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return fill(printable, WIDTH, initial_indent=INDENT, subsequent_indent=INDENT, break_on_hyphens=False)
