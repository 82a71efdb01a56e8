import copy
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenize import tokenize
from support import CORPORA, EXAMPLE_SLIDES, jsonl, make_paper, needs_corpora, records, run

from scislides.errors import PaperError
from scislides.label import METHODS, Overlap, label, unigrams_and_bigrams
from scislides.text.stems import content_stems, rouge_tokens

VOCABULARY = ["the", "of", "leak", "leaks", "Leaking", "pipe", "night-time", "naïve", "3.5", "sensors"]
texts = st.lists(st.sampled_from(VOCABULARY), min_size=1, max_size=9).map(" ".join)
ENDINGS = "s es ies sses ed ied eed ing y e ll ational alli logi bli fulli icate ness ement ion al iti ize"
FILLER = "nothing here matches anything"


def slides(*lines):
    return [{"title": "", "lines": list(lines)}]


def labelled(sentences, deck, **options):
    paper = label(make_paper(*sentences), reference=slides(deck), **options)
    return [index for index, sentence in enumerate(paper["sentences"]) if sentence["label"]]


@given(st.text("abeilstyz2É-", min_size=1, max_size=7))
def test_tokens_are_those_of_rouge_score(root):
    endings = ENDINGS.split()
    text = " ".join(root + first + second for first in endings for second in ["", "s", "ly", "ing"])
    text += " skies dying news innings proceed"
    assert rouge_tokens(text) == tokenize(text, PorterStemmer())


@given(st.lists(texts, min_size=1, max_size=6), texts)
def test_incremental_gains_add_up_to_rouge_scores_matches(sentences, deck):
    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=True)
    size = len(rouge_tokens(deck))
    unigrams, both = (Overlap(sentences, deck, ngrams) for ngrams in (rouge_tokens, unigrams_and_bigrams))
    unigram_total = both_total = 0
    for index in range(len(sentences)):
        unigram_total += unigrams.gain(index)
        both_total += both.gain(index)
        unigrams.add(index)
        both.add(index)
        # The stranger between sentences stops rouge-score from counting a bigram across the gap.
        scores = scorer.score(deck, " stranger ".join(sentences[: index + 1]))
        assert unigram_total == pytest.approx(scores["rouge1"].recall * size)
        assert both_total - unigram_total == pytest.approx(scores["rouge2"].recall * (size - 1))


@given(st.lists(texts, min_size=1, max_size=12), texts)
def test_global_labels_equal_a_greedy_search_that_recounts_everything(sentences, deck):
    overlap = Overlap(sentences, deck, content_stems)
    while overlap.gain(best := max(range(len(sentences)), key=overlap.gain)):
        overlap.add(best)
    assert labelled(sentences, deck, method="global", ratio=1) == sorted(overlap.chosen)


@given(st.lists(texts, min_size=1, max_size=30), texts, st.sampled_from(METHODS), st.integers(1, 12))
def test_labels_keep_to_the_budget_or_are_one_sentence(sentences, deck, method, window):
    chosen = labelled(sentences, deck, method=method, window=window)
    words = sum(len(sentences[index].split()) for index in chosen)
    assert words <= 0.2 * len(" ".join(sentences).split()) or len(chosen) == 1


def test_windows_spread_the_labels_and_global_labels_do_not():
    sentences = ["red green blue cyan", "pink grey teal plum", *[FILLER] * 7, "gold is what remains"]
    deck = "red green blue cyan pink grey teal plum gold"
    assert labelled(sentences, deck, window=5) == [0, 9]
    assert labelled(sentences, deck, method="global") == [0, 1]
    assert labelled(sentences, deck, window=5, ratio=0.3) == [0, 1, 9]


def test_gain_per_word_prefers_the_short_sentence():
    sentences = ["red green blue and then a long tail", "red green", "pink teal", *[FILLER] * 7]
    assert labelled(sentences, "red green blue pink teal", method="global") == [0]
    assert labelled(sentences, "red green blue pink teal", method="per-word") == [1, 2]


def test_stems_match_but_stop_words_and_repeats_earn_nothing():
    assert labelled(["of the", "leaking pipes", "leaking pipes"], "the leak of a pipe", ratio=1) == [1]


def test_a_paper_too_short_for_the_budget_still_gets_its_best_sentence():
    assert labelled([FILLER, "leaking pipes hiss"], "leaking pipes") == [1]


def test_only_unrelated_slides_get_a_warning(caplog):
    labelled(["Leaking pipes hiss at night."], "leaking pipes hiss")
    assert not caplog.text
    assert labelled(["Leaking pipes hiss at night."], "sourdough needs patience") == []
    assert "tiny: the slides share almost nothing" in caplog.text


def test_the_records_own_slides_are_used_and_the_input_is_untouched():
    paper = make_paper({"text": "Pipes hiss.", "mine": 1}, reference=[{"title": "Pipes hiss", "lines": None}])
    before = copy.deepcopy(paper)
    result = label(paper, window=3)
    assert result["sentences"] == [{"text": "Pipes hiss.", "mine": 1, "label": 1}]
    assert result["stages"]["label"]["options"] == {"method": "windowed", "ratio": 0.2, "window": 3}
    assert paper == before


def test_no_slides_is_an_error_that_names_the_flag():
    with pytest.raises(PaperError, match="--slides"):
        label(make_paper("Pipes hiss."))


def test_command_reads_the_slides_and_labels():
    paper = make_paper(FILLER, "Hidden leaks waste a fifth of the drinking water, and run for months.")
    result = run("ss-label", "--slides", EXAMPLE_SLIDES, "--method", "global", stdin=jsonl(paper))
    (record,) = records(result.stdout)
    assert [sentence["label"] for sentence in record["sentences"]] == [0, 1]
    assert record["reference"][1]["title"] == "The Problem"


@pytest.mark.parametrize("flags", [("--ratio", "nan"), ("--window", "0"), ("-o", "talk.md")])
def test_command_refuses_bad_flags_and_keeps_the_slides(tmp_path, flags):
    (tmp_path / "talk.md").write_text("# Pipes hiss")
    result = run("ss-label", "--slides", "talk.md", *flags, stdin=jsonl(make_paper("Pipes.")), cwd=tmp_path)
    assert result.returncode == 2
    assert (tmp_path / "talk.md").read_text() == "# Pipes hiss"


@needs_corpora
def test_windowed_labels_are_mostly_those_released_with_ps5k():
    wanted = {"0.sents.txt": None, "0.windowed_summarunner_scores.txt": None}
    with tarfile.open(CORPORA / "ps5k" / "ps5k.tar.xz") as archive:
        for member in archive:
            if (name := member.name.rpartition("/")[2]) in wanted:
                wanted[name] = archive.extractfile(member).read().decode().splitlines()
            if all(wanted.values()):
                break
    sentences, released = wanted.values()
    ours = labelled(sentences, (CORPORA / "ps5k" / "slides" / "0.slides.tok.txt").read_text())
    assert sum(released[index] == "1" for index in ours) > 0.75 * len(ours) > 20
