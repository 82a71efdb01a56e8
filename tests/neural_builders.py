"""A tiny invented corpus, a tiny random BERT, and a way to train on them in this process."""

import random
import signal
from contextlib import contextmanager

import torch
from support import make_paper

from scislides.models.folder import load_model
from scislides.models.neural.network import Network
from scislides.train.draft import Draft
from scislides.train.neural import Plan, train_neural

ARCHS = ("summarunner", "scibertsum")
WORDS = "we the a model data tree fast slow cache disk query index results show propose new old error".split()  # noqa: SIM905
SMALL = {
    "summarunner": {"embedding_size": 8, "hidden_size": 8, "attention_size": 4},
    "scibertsum": {"width": 16, "heads": 2, "layers": 1, "window": 2},
}


def labelled_paper(number, sentences=12):
    """Random words with random labels, which a model can only learn by heart."""
    draw = random.Random(number)
    made = [
        {
            "text": " ".join(draw.choices(WORDS, k=draw.randint(3, 9))) + ".",
            "section": 3 * index // sentences,
            "label": int(index == 0 or draw.random() < 0.3),
        }
        for index in range(sentences)
    ]
    sections = [{"title": role.title(), "role": role} for role in ("abstract", "method", "conclusion")]
    reference = [{"title": "Talk", "lines": [s["text"] for s in made if s["label"]][: 1 + number % 3]}]
    return make_paper(*made, id=f"p{number}", title="A fast cache", sections=sections, reference=reference)


def corpus(papers):
    return [labelled_paper(number, 8 + 3 * (number % 4)) for number in range(papers)]


def write_encoder(folder, seed=0, kind="bert"):
    from transformers import AutoConfig, AutoModel, BertTokenizer

    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *WORDS]
    sizes = {
        "hidden_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "max_position_embeddings": 66,
    }
    sizes["hidden_dim" if kind == "distilbert" else "intermediate_size"] = 16
    torch.manual_seed(seed)
    AutoModel.from_config(AutoConfig.for_model(kind, vocab_size=len(tokens), **sizes)).save_pretrained(folder)
    BertTokenizer({token: row for row, token in enumerate(tokens)}).save_pretrained(folder)
    return folder


def small_plan(arch, encoder=None, *, seed=0, recipe="default", **changes):
    located = {"encoder": str(encoder)} if arch == "scibertsum" else {}
    basics = {"epochs": 2, "batch_size": 2, "accumulate": 1}
    return Plan(arch, recipe, {**SMALL[arch], **located, **basics, **changes}, seed)


def train(plan, papers, folder, *, resume=False, device="cpu", **options):
    train_neural(plan, papers, Draft(folder, resume=resume), device=device, **options)
    return load_model(folder)


def scores_of(papers):
    return [[sentence["score"] for sentence in paper["sentences"]] for paper in papers]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@contextmanager
def during_batch(number, action):
    batches = []

    def count(module, *_):
        if isinstance(module, Network) and module.training:
            batches.append(1)
            if len(batches) == number:
                action()

    with torch.nn.modules.module.register_module_forward_hook(count):
        yield


def interrupt():
    signal.raise_signal(signal.SIGINT)
