"""Train SummaRuNNer or SciBERTSUM: from labelled papers and a plan to a model folder."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from scislides.errors import PaperError, ScislidesError, notice
from scislides.models.folder import StoredModel, save_model
from scislides.models.neural.device import choose_device, is_out_of_memory
from scislides.models.neural.inference import restore_network
from scislides.models.neural.network import Network
from scislides.models.neural.settings import Settings
from scislides.paper import Paper, require
from scislides.train.draft import Draft
from scislides.train.loop import Trainer
from scislides.train.objective import Lesson, make_lesson
from scislides.train.ranks import Ranks, join_ranks
from scislides.train.recipes import FINE_TUNING, RECIPES, Training

PREPARED_AT_ONCE = 8


@dataclass(frozen=True)
class Plan:
    """All that decides the model, besides the papers. Making one checks it."""

    arch: str
    recipe: str = "default"
    changes: Mapping[str, Any] = field(default_factory=dict)  # settings by name, over the recipe's
    seed: int = 0
    init: StoredModel | None = None
    embeddings: Path | None = None

    def __post_init__(self) -> None:
        if self.recipe not in RECIPES[self.arch]:
            raise ScislidesError(
                f"{self.arch} has no recipe {self.recipe}: use {' or '.join(RECIPES[self.arch])}"
            )
        known = [*self.defaults.names(), *Training.names()]
        for name in self.changes:
            if name not in known:
                raise ScislidesError(f"{self.arch} has no setting {name}: use one of {', '.join(known)}")
        self.defaults.changed(self.network_changes)
        Training().changed(self._settings_of(Training(), with_recipe=True))

    @property
    def defaults(self) -> Settings:
        if self.arch == "summarunner":
            from scislides.models.summarunner import SummaRuNNerConfig

            return SummaRuNNerConfig()
        from scislides.models.scibertsum import SciBertSumConfig

        return SciBertSumConfig()

    @property
    def network_changes(self) -> dict[str, Any]:
        """A model to fine-tune has its own network, so the recipe then says only how to train."""
        return self._settings_of(self.defaults, with_recipe=self.init is None)

    @property
    def training(self) -> Training:
        return Training().changed(self._settings_of(Training(), with_recipe=True))

    def _settings_of(self, owner: Settings, *, with_recipe: bool) -> dict[str, Any]:
        recipe = FINE_TUNING if self.init and self.recipe == "default" else RECIPES[self.arch][self.recipe]
        chosen = {**(recipe if with_recipe else {}), **self.changes}
        return {name: value for name, value in chosen.items() if name in owner.names()}

    def check(self, paper: Paper) -> None:
        """Fail unless this plan can learn from the paper."""
        if not paper["sentences"]:
            raise PaperError("no-text", "the paper has no sentences to learn from: leave it out")
        require(paper, "label")
        if self.training.reward and not paper.get("reference"):
            raise PaperError("no-reference", "the reward needs the authors' slides: use ss-label --slides")


def train_neural(
    plan: Plan,
    papers: Sequence[Paper],
    draft: Draft,
    *,
    validation: Sequence[Paper] | None = None,
    device: str = "auto",
    cache: Path | None = None,
) -> None:
    """Without `validation`, a share of the papers is held out. `cache` keeps a frozen encoder's vectors."""
    if validation is None:
        papers, validation = hold_out(papers, plan.training.held_out)
    if not papers:
        raise ScislidesError("no paper is left to train on: give more, or a lower --set held_out")
    run = _run_hash(plan, papers, validation)
    if draft.resume and not draft.checkpoint.exists() and draft.published_config().get("run") == run:
        notice(f"{draft.target} is finished already")
        return
    with join_ranks(choose_device(device)) as ranks, draft.writing() if ranks.leads else nullcontext():
        try:
            torch.manual_seed(plan.seed)
            network = _new_network(plan, papers, cache).to(ranks.device)
            trainer = Trainer(
                network, plan.training, seed=plan.seed, run=run, ranks=ranks, checkpoint=draft.checkpoint
            )
            lessons = _lessons(network, [*papers, *validation], plan.training, ranks)
            trainer.fit(lessons[: len(papers)], lessons[len(papers) :])
        except (RuntimeError, MemoryError) as error:
            if not is_out_of_memory(error):
                raise
            raise ScislidesError(
                "training ran out of memory: lower --set batch_size, or ask for more"
            ) from error
        if ranks.leads:
            _save(plan, trainer, draft.folder, {"papers": len(papers), "validation_papers": len(validation)})


def hold_out(papers: Sequence[Paper], share: float) -> tuple[list[Paper], list[Paper]]:
    """Training and validation papers. The text decides, so no seed, order or second copy moves a paper."""
    keys = [_sha256([sentence["text"] for sentence in paper["sentences"]]) for paper in papers]
    distinct = sorted(set(keys))
    held = set(distinct[: int(share * len(distinct))])
    return (
        [paper for paper, key in zip(papers, keys, strict=True) if key not in held],
        [paper for paper, key in zip(papers, keys, strict=True) if key in held],
    )


def _new_network(plan: Plan, papers: Sequence[Paper], cache: Path | None) -> Network[Any]:
    if plan.init is not None:
        return restore_network(plan.init, plan.network_changes, cache)
    config: Any = plan.defaults.changed(plan.network_changes)
    if plan.arch == "summarunner":
        from scislides.train.vocabulary import new_summarunner

        return new_summarunner(config, papers, plan.embeddings)
    from scislides.models.neural.encoder import load_encoder
    from scislides.models.scibertsum import SciBertSum

    return SciBertSum(config, load_encoder(config.encoder), cache)


def _lessons(
    network: Network[Any], papers: Sequence[Paper], training: Training, ranks: Ranks
) -> list[Lesson]:
    if ranks.count > 1:  # each process encodes its share into the cache, where all then find it
        _prepare(network, ranks.own(papers), ranks)
        ranks.wait()
    examples = _prepare(network, papers, ranks)
    return [make_lesson(example, paper, training) for example, paper in zip(examples, papers, strict=True)]


def _prepare(network: Network[Any], papers: Sequence[Paper], ranks: Ranks) -> list[Any]:
    examples: list[Any] = []
    hidden = None if ranks.leads else True
    with tqdm(desc="preparing", total=len(papers), unit="paper", leave=False, disable=hidden) as bar:
        for start in range(0, len(papers), PREPARED_AT_ONCE):
            examples += network.prepare(papers[start : start + PREPARED_AT_ONCE])
            bar.update(len(examples) - start)
    return examples


def _save(plan: Plan, trainer: Trainer, folder: Path, counts: dict[str, int]) -> None:
    progress = trainer.progress
    config, tensors = trainer.network.store()
    origin = {"recipe": plan.recipe, "seed": plan.seed, "init": plan.init and plan.init.sha256, **counts}
    outcome = {"best_epoch": progress.best_epoch, "run": progress.run}
    save_model(folder, plan.arch, {**config, "training": asdict(plan.training), **origin, **outcome}, tensors)
    best = progress.metrics[progress.best_epoch - 1]
    name = "loss" if best["validation_loss"] is None else "validation_loss"
    notice(
        f"kept epoch {best['epoch']} of {len(progress.metrics)}: {name.replace('_', ' ')} {best[name]:.4f}"
    )


def _run_hash(plan: Plan, papers: Sequence[Paper], validation: Sequence[Paper]) -> str:
    embeddings = None
    if plan.embeddings is not None:
        with plan.embeddings.open("rb") as file:
            embeddings = hashlib.file_digest(file, "sha256").hexdigest()
    network = plan.network_changes if plan.init else asdict(plan.defaults.changed(plan.network_changes))
    settings = [
        plan.arch,
        network,
        asdict(plan.training),
        plan.seed,
        plan.init and plan.init.sha256,
        embeddings,
    ]
    return _sha256(
        [settings, *([_sha256(_content(paper)) for paper in part] for part in (papers, validation))]
    )


def _content(paper: Paper) -> list[Any]:
    """What training reads of a paper. Where its PDF lay does not count."""
    sentences = [(s["text"], s.get("section"), s["label"]) for s in paper["sentences"]]
    return [sentences, *(paper.get(name) for name in ("title", "sections", "figures", "reference"))]


def _sha256(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
