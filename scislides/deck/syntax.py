"""Dependency trees from spaCy's English model, loaded as cheaply as it allows.

Words are split here and not by spaCy: a formula, a hyphenated term or a bracket then stays one word,
which the parser gets right more often and no cut can divide.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from scislides.collector import collector_paused
from scislides.errors import ScislidesError, notice

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
MODEL_VARIABLE = "SCISLIDES_SPACY_MODEL"
_UNUSED_PARTS = ["ner", "senter", "lemmatizer", "attribute_ruler", "tokenizer"]
_BATCH = 64
_NO_MODEL = (
    f"spaCy's English model is missing, so bullets are shortened by simple rules only: "
    f"run `python -m spacy download {MODEL}`, or set {MODEL_VARIABLE} to the model's folder"
)


@dataclass(eq=False)
class Word:
    index: int
    start: int  # offsets in the sentence; `end` takes in a bracket that follows the word
    end: int
    text: str  # what the parser sees
    tag: str = ""  # Penn Treebank
    dep: str = ""
    head: "Word | None" = field(default=None, repr=False)
    children: "list[Word]" = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.text.lower()

    def child(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def subtree(self) -> "list[Word]":
        """This word and all that depend on it, in their order."""
        found = [self]
        for word in found:
            found.extend(word.children)
        return sorted(found, key=lambda word: word.index)


def parse(texts: Sequence[str]) -> list[list[Word]]:
    """Each text's words. Without the model they have no tags and no tree."""
    sentences = [split_words(text) for text in texts]
    nlp = _load(os.environ.get(MODEL_VARIABLE)) if texts else None
    if nlp is None:
        return sentences
    from spacy.tokens import Doc

    docs = (
        Doc(nlp.vocab, [w.text for w in words], sent_starts=[w.index == 0 for w in words])
        for words in sentences
    )
    with nlp.memory_zone():  # or the vocabulary would grow with every paper of a batch
        for words, doc in zip(sentences, nlp.pipe(docs, batch_size=_BATCH), strict=True):
            for word, token in zip(words, doc, strict=True):
                word.tag, word.dep = token.tag_, token.dep_
                if token.head.i != token.i:
                    word.head = words[token.head.i]
                    word.head.children.append(word)
    return sentences


def preload() -> None:
    """Load the model now, for a command that would otherwise sit waiting for its input.

    It skips the parts of spaCy that no command uses: its command line and its bridge to torch, which take
    longer to import than all the rest. torch itself can still be imported afterwards. A Python program
    that needs those parts of spaCy simply does not call this.
    """
    folder = os.environ.get(MODEL_VARIABLE)
    if _find_model(folder) is None:
        return
    if "spacy" not in sys.modules:
        with collector_paused(), _stand_in("torch", None), _stand_in("spacy.cli.info", _without_info()):
            import spacy  # noqa: F401
    _load(folder)


def _without_info() -> ModuleType:
    module = ModuleType("spacy.cli.info")
    module.__dict__["info"] = None
    return module


@contextmanager
def _stand_in(name: str, module: ModuleType | None) -> Iterator[None]:
    """Let an import of `name` find `module` for a while; None makes it fail."""
    if name in sys.modules:
        yield
        return
    sys.modules[name] = module  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[name]


def _find_model(folder: str | None) -> Path | None:
    """The folder that holds config.cfg: the one named or installed, or the versioned one inside it."""
    package = None if folder else find_spec(MODEL)
    if folder:
        root = Path(folder)
    elif package and package.origin:
        root = Path(package.origin).parent
    else:
        return None
    configs = (config for depth in ("", "*/", "*/*/") for config in sorted(root.glob(f"{depth}config.cfg")))
    return next((config.parent for config in configs), None)


@cache
def _load(folder: str | None) -> "Language | None":
    path = _find_model(folder)
    if path is None:
        notice(f"no model in {folder}. {_NO_MODEL}" if folder else _NO_MODEL)
        return None
    with collector_paused():
        import spacy
        from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
        from spacy.util import registry

        # Building the English tokenizer is half of the load, and it is never called.
        registry.tokenizers.register("scislides.bare", func=lambda: lambda nlp: Tokenizer(nlp.vocab))
        config = {"nlp": {"tokenizer": {"@tokenizers": "scislides.bare"}}}
        try:
            nlp = spacy.load(path, exclude=_UNUSED_PARTS, config=config)
        except (OSError, ValueError) as error:
            remedy = f"install it again with `python -m spacy download {MODEL}`"
            raise ScislidesError(f"spaCy's model in {path} cannot be loaded ({error}): {remedy}") from error
    _speed_up(nlp)
    return nlp


def _speed_up(nlp: "Language") -> None:
    """Two changes to this pipeline alone, which give the same trees in 60% of the time."""
    from spacy import attrs
    from thinc.api import NumpyOps

    ops = NumpyOps(use_blis=False)  # NumPy's own BLAS
    for model in (getattr(component, "model", None) for _, component in nlp.pipeline):
        for layer in model.walk() if model is not None else ():
            layer.ops = ops
    # A new word is otherwise also tested for being a number, an address, a stop word and so on.
    read = {attrs.NORM, attrs.LOWER, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE, attrs.IS_SPACE}
    vocab: Any = nlp.vocab
    vocab.lex_attr_getters = {key: get for key, get in vocab.lex_attr_getters.items() if key in read}


_BRACKET = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}"
_ABBREVIATION = r"(?:e\.g|i\.e|etc|al|vs|cf|resp|Figs?|Eqs?|Sec|w\.r\.t|i\.i\.d|U\.S)\.(?!$)"
_WORD = re.compile(
    rf"""{_ABBREVIATION} | can(?=not\b) | n['’]t\b | ['’]s\b
    | (?: {_BRACKET} | (?!n['’]t\b|['’]s\b)[^\s,;:.?!"“”—]
        | [.,:](?=\d)(?<=\d.) | \.(?=\w) )+ | \S""",
    re.VERBOSE,
)
_OPERATOR = re.compile(r"[=<>≤≥≈∼≠∈∉⊆⊂∪∩×·±+−→←↦⇒∗*/|^∧∨≡]+")
_PLAIN = re.compile(r"[~≈∼<>+−$-]?[A-Za-z\d][\w.,:/'’&+–-]*[%×]?|\W|['’]s")


def split_words(text: str) -> list[Word]:
    words: list[Word] = []
    joins_next = False
    for match in _WORD.finditer(text):
        piece = match.group()
        is_operator = bool(_OPERATOR.fullmatch(piece))
        is_bracket = piece[0] in "([" and bool(re.fullmatch(_BRACKET, piece))
        if words and (is_operator or is_bracket or joins_next) and words[-1].text not in ",;:":
            words[-1].end = match.end()
            if not is_bracket:
                words[-1].text = "X"
        elif not is_bracket or not words:
            words.append(Word(len(words), match.start(), match.end(), _as_seen(piece)))
        else:
            words[-1].end = match.end()
        joins_next = is_operator
    return words


def _as_seen(piece: str) -> str:
    """The parser reads a formula best as a name, and a percentage as a number."""
    if not _PLAIN.fullmatch(piece):
        return "X"
    return piece.replace("’", "'").replace("—", "--")
