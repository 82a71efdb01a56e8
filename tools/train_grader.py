"""Train the networks that grade bullets, take-aways and ideas. It needs torch, and about ten CPU-minutes.

    python tools/train_grader.py selected.jsonl
    python tools/train_grader.py selected.jsonl idea    # one network, over the word vectors as they are

The records are the papers of grades.jsonl, selected with `--minutes 15`. Each network is first trained
without a fifth of them and measured on that fifth, then trained on all.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from graded import by_sentence, graded_papers
from safetensors.numpy import save_file
from torch import Tensor, nn
from word_vectors import SIZE, learn_vocabulary

from scislides.deck import grader
from scislides.deck.grader import KINDS, Floats, Grader, Network, Vocabulary, shipped_grader
from scislides.deck.grades import Signs
from scislides.deck.idea import idea_signs
from scislides.deck.reading import Reading
from scislides.deck.shorten import shorten
from scislides.deck.signs import bullet_signs, sentence_signs, summary_signs

PHRASES, HIDDEN = 128, 96
BATCH, PEAK_RATE = 96, 3e-3
DROPOUT, WORD_DROPOUT = 0.2, 0.15
MIDDLE_GRADE = 2.0
HELD_OUT_EVERY = 5


class Example(NamedTuple):
    words: Floats
    signs: Signs
    grade: float


class Course(NamedTuple):
    part: str  # of a paper's grades
    epochs: int = 8
    decay: float = 0.3


COURSES = {
    "sentence": Course("bullets"),
    "bullet": Course("bullets"),
    "takeaway": Course("takeaways"),
    "idea": Course("ideas", epochs=12, decay=1.0),
}


class Trainee(nn.Module):
    """grader.Network, for padded batches."""

    def __init__(self, width: int, signs: int) -> None:
        super().__init__()
        self.phrases = nn.Linear(3 * width, PHRASES)
        self.hidden = nn.Linear(2 * PHRASES + signs, HIDDEN)
        self.output = nn.Linear(HIDDEN + signs, 1)
        nn.init.constant_(self.output.bias, MIDDLE_GRADE)

    def forward(self, words: Tensor, lengths: Tensor, signs: Tensor) -> Tensor:
        if self.training:
            words[..., :SIZE] *= torch.rand(*words.shape[:2], 1) > WORD_DROPOUT
        padded = nn.functional.pad(words, (0, 0, 1, 1))
        found = self.phrases(torch.cat((padded[:, :-2], words, padded[:, 2:]), dim=2)).relu()
        found = found * (torch.arange(words.shape[1]) < lengths[:, None])[..., None]
        pooled = torch.cat((found.amax(dim=1), found.sum(dim=1) / lengths[:, None]), dim=1)
        pooled = nn.functional.dropout(pooled, DROPOUT, self.training)
        hidden = self.hidden(torch.cat((pooled, signs), dim=1)).relu()
        return self.output(torch.cat((hidden, signs), dim=1))[:, 0]

    def exported(self, sign_names: list[str]) -> Network:
        layers = (self.phrases, self.hidden, self.output)
        return Network(
            sign_names, *(torch.vstack((one.weight.T, one.bias)).detach().numpy() for one in layers)
        )


def examples_of(kind: str, reading: Reading, graded: dict[str, Any], vocabulary: Vocabulary) -> list[Example]:
    grades = by_sentence(reading, graded.get(COURSES[kind].part, {}))
    texts = list(map(reading.prose, grades))
    if kind == "bullet":
        shortened = shorten(texts)
        texts = [short.text for short in shortened]
        signs = list(map(partial(bullet_signs, reading), grades, shortened))
    else:
        signs_of = {"sentence": sentence_signs, "takeaway": summary_signs, "idea": idea_signs}[kind]
        signs = [signs_of(reading, index) for index in grades]
    return list(map(Example, (vocabulary.inputs(reading, text) for text in texts), signs, grades.values()))


def batches(lengths: Tensor) -> Iterator[Tensor]:
    """Each has examples of about one length, which saves padding."""
    chunks = (lengths + 3 * torch.randn(len(lengths))).argsort().split(BATCH)
    return (chunks[at] for at in torch.randperm(len(chunks)))


def train(examples: Sequence[Example], course: Course) -> Network:
    torch.manual_seed(0)
    names = sorted({name for example in examples for name in example.signs})
    signs = torch.tensor([[float(example.signs.get(name, 0)) for name in names] for example in examples])
    grades = torch.tensor([float(example.grade) for example in examples])
    lengths = torch.tensor([len(example.words) for example in examples])
    words = [torch.from_numpy(example.words) for example in examples]
    model = Trainee(words[0].shape[1], len(names))
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=course.decay)
    steps = course.epochs * len(grades.split(BATCH))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, total_steps=steps, pct_start=0.1)
    for batch in (batch for _ in range(course.epochs) for batch in batches(lengths)):
        padded = nn.utils.rnn.pad_sequence([words[at] for at in batch.tolist()], batch_first=True)
        optimiser.zero_grad()
        nn.functional.mse_loss(model(padded, lengths[batch], signs[batch]), grades[batch]).backward()
        optimiser.step()
        schedule.step()
    return model.exported(names)


def report(kind: str, papers: list[list[Example]]) -> None:
    taught = [one for at, paper in enumerate(papers) if at % HELD_OUT_EVERY for one in paper]
    network = train(taught, COURSES[kind])
    held = [one for paper in papers[::HELD_OUT_EVERY] for one in paper]
    agreement = np.corrcoef(
        [(network.predict(one.words, one.signs), one.grade) for one in held], rowvar=False
    )
    print(
        f"{kind}: {sum(map(len, papers))} grades, held-out correlation {agreement[0, 1]:.2f}", file=sys.stderr
    )


def main(records: Path, only: str | None = None) -> None:
    graded = graded_papers(records, COURSES[only].part if only else "bullets")
    if only:
        vocabulary, networks = shipped_grader().vocabulary, dict(shipped_grader().networks)
    else:
        texts = [[one["text"] for one in reading.sentences] for reading, _ in graded]
        vocabulary, networks = learn_vocabulary(texts), {}
    for kind in [only] if only else KINDS:
        papers = [examples_of(kind, reading, grades, vocabulary) for reading, grades in graded]
        report(kind, papers)
        networks[kind] = train([one for paper in papers for one in paper], COURSES[kind])
    save_file(Grader(vocabulary, networks).tensors(), Path(grader.__file__).with_name(grader.WEIGHTS))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or not set(sys.argv[2:]) <= set(KINDS):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), *sys.argv[2:])
