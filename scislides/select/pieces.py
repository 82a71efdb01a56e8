"""Let a sentence that the record holds in pieces be chosen whole, or not at all."""

from collections.abc import Collection, Sequence

from scislides.paper import Paper, count_words, editable


def rejoined(paper: Paper, cuts: Sequence[range]) -> Paper:
    """A copy in which each first piece holds the whole sentence. The others are empty, so no index moves."""
    result = editable(paper)
    for cut in cuts:
        pieces = result["sentences"][cut.start : cut.stop]
        text = " ".join(piece["text"] for piece in pieces)
        score = sum(piece["score"] * count_words(piece["text"]) for piece in pieces) / count_words(text)
        flags = [flag for piece in pieces for flag in piece.get("flags") or ()]
        for piece in pieces:
            piece["text"] = ""
        pieces[0].update({"text": text, "score": score, "flags": flags})
    return result


def with_pieces(chosen: Collection[int], cuts: Sequence[range]) -> set[int]:
    """The chosen sentences of a rejoined paper, as indexes of the record."""
    return set(chosen).union(*(cut for cut in cuts if cut.start in chosen))
