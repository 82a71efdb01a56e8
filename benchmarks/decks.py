"""Measure the decks of selected papers, or print a random sample of shortened bullets to read.

ss-parse PAPERS | ss-score | ss-select --minutes 15 > selected.jsonl
python benchmarks/decks.py selected.jsonl [--sample 200]
"""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the commands do

import argparse
import json
import random
import re
import time
from pathlib import Path
from statistics import mean, median, quantiles

from scislides.deck.build import build_deck
from scislides.deck.syntax import preload

WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+")


def is_deletion(bullet, sentence):
    rest = iter(WORD.findall(sentence.lower()))
    return all(word in rest for word in WORD.findall(bullet.lower()))


def share_stating(beat, papers, decks):
    """Of the papers whose selection has a sentence for this beat, the share whose deck shows it."""
    return mean(
        any(bullet.get("sentence") == index for slide in deck["slides"] for bullet in slide["bullets"])
        for paper, deck in zip(papers, decks, strict=True)
        for index, sentence in enumerate(paper["sentences"])
        if sentence.get("beat") == beat
    )


def report(papers, decks, pairs, seconds):
    slides = [slide for deck in decks for slide in deck["slides"]]
    counts = [len(deck["slides"]) + 1 for deck in decks]
    lengths = [len(bullet.split()) for bullet, _ in pairs]
    repeated = sum(len(deck["slides"]) - len({slide["title"] for slide in deck["slides"]}) for deck in decks)
    fullest = max(sum(len(bullet["text"].split()) for bullet in slide["bullets"]) for slide in slides)
    print(f"decks: {len(decks)}, of {min(counts)} to {max(counts)} slides")
    print(f"words a bullet: median {median(lengths):g}, 95th percentile {quantiles(lengths, n=20)[-1]:g}")
    print(f"words on the fullest slide: {fullest}")
    print(f"slides with a figure: {mean(slide['figure'] is not None for slide in slides):.0%}")
    print(f"repeated titles: {repeated}")
    print(f"bullets from selected sentences: {mean(bool(s.get('selected')) for _, s in pairs):.0%}")
    for beat in ("contribution", "result"):
        if any(sentence.get("beat") == beat for paper in papers for sentence in paper["sentences"]):
            print(f"decks that state the {beat}: {share_stating(beat, papers, decks):.0%}")
    rewritten = sum(not is_deletion(bullet, sentence["text"]) for bullet, sentence in pairs)
    print(f"bullets that are no deletion: {rewritten} of {len(pairs)}")
    print(f"CPU seconds a deck: {seconds / len(decks):.2f}")


def print_sample(pairs, size):
    """Shortened means that two words or more are gone."""
    shortened = [(b, s["text"]) for b, s in pairs if len(WORD.findall(s["text"])) > len(WORD.findall(b)) + 1]
    for bullet, sentence in random.Random(0).sample(shortened, min(size, len(shortened))):
        print(f"{sentence}\n  -> {bullet}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("selected", type=Path)
    parser.add_argument("--sample", type=int, metavar="N")
    options = parser.parse_args()
    records = map(json.loads, options.selected.read_bytes().splitlines())
    papers = [paper for paper in records if "error" not in paper and paper.get("language", "en") == "en"]
    preload()
    start = time.process_time()
    decks = [build_deck(paper) for paper in papers]
    seconds = time.process_time() - start
    pairs = [
        (bullet["text"], paper["sentences"][bullet["sentence"]])
        for paper, deck in zip(papers, decks, strict=True)
        for slide in deck["slides"]
        for bullet in slide["bullets"]
        if "sentence" in bullet
    ]
    if options.sample:
        print_sample(pairs, options.sample)
    else:
        report(papers, decks, pairs, seconds)


if __name__ == "__main__":
    main()
