"""Count in how many PS5K training papers each short phrase occurs, for the deck builder.

    python tools/count_phrases.py $DATA/data/train

No parser is run. A phrase is any run of words that could be a noun phrase: up to four words without
a stop word, with or without the determiner before them. Longer phrases are almost never common.
"""

import gzip
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scislides.deck import frequency
from scislides.deck.frequency import BREAKS, DETERMINERS, RAREST, TABLE, TOKEN

LONGEST = 4


def phrases(text: str) -> Iterator[str]:
    run: list[str] = []
    for token in TOKEN.findall(text.lower()):
        if token in DETERMINERS:
            run = [token]
        elif token in BREAKS or len(token) < 2 or not token[0].isalpha():
            run = []
        else:
            run.append(token)
            longest = min(len(run), LONGEST + (run[0] in DETERMINERS and len(run) == LONGEST + 1))
            yield from (" ".join(run[-length:]) for length in range(2, longest + 1))


def main(folder: Path) -> None:
    papers = sorted(folder.glob("*.sents.txt"))
    if not papers:
        sys.exit(f"no *.sents.txt in {folder}: name PS5K's train folder")
    counts: Counter[str] = Counter()
    for paper in papers:
        counts.update(set(phrases(paper.read_text(encoding="utf-8", errors="replace"))))
    lines = sorted(f"{phrase}\t{count}\n".encode() for phrase, count in counts.items() if count >= RAREST)
    Path(frequency.__file__).with_name(TABLE).write_bytes(gzip.compress(b"".join(lines), mtime=0))
    print(f"{len(lines)} phrases from {len(papers)} papers", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
