"""From a selected paper to a deck."""

from itertools import groupby

from scislides.deck.model import Bullet, Deck, Slide
from scislides.paper import SCHEMA, Paper, require


def build_deck(
    paper: Paper,
    *,
    style: str = "talk",
    slides: int | None = None,
    minutes: float | None = None,
    figures: bool = True,
) -> Deck:
    require(paper, "selected")
    sentences, sections = paper["sentences"], paper.get("sections") or []
    chosen = [index for index, sentence in enumerate(sentences) if sentence.get("selected")]
    boxed = [i for i, figure in enumerate(paper.get("figures") or []) if figures and figure.get("box")]
    made: list[Slide] = []
    for section, run in groupby(chosen, lambda index: sentences[index].get("section")):
        title = "Overview" if section is None else sections[section].get("title") or "Overview"
        indices = list(run)
        for start in range(0, len(indices), 2):
            bullets: list[Bullet] = [{"text": title, "level": 1}]
            bullets += [{"text": sentences[i]["text"], "level": 2, "sentence": i} for i in indices[start:][:2]]
            notes = "\n".join(bullet["text"] for bullet in bullets[1:])
            slide: Slide = {"title": title, "figure": None, "notes": notes, "bullets": bullets}
            if boxed and len(made) % 3 == 2:
                slide["figure"] = boxed.pop(0)
                slide["caption"] = " ".join((paper["figures"][slide["figure"]].get("caption") or "").split()[:16])
                slide["bullets"] = bullets[:2]
            made.append(slide)
    return {
        "schema": SCHEMA,
        "id": paper.get("id") or "paper",
        "title": paper.get("title") or "",
        "authors": paper.get("authors") or [],
        "slides": made[: slides - 1] if slides else made,
    }
