import pytest
from select_builders import STORY, chosen, pump_paper
from support import jsonl, records, run

from scislides.score import score
from scislides.select import select


@pytest.fixture(scope="module")
def pumps():
    return score(pump_paper())


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--ratio 40% --greedy --no-story", {"ratio": 0.4, "solver": "greedy", "story": False}),
        ("--minutes 3 --pin laptop --ban Tidal", {"minutes": 3, "pins": ["laptop"], "bans": ["Tidal"]}),
        (
            "--objective knapsack --ratio .2 --unit sentences --block-trigrams 0",
            {
                "objective": "knapsack",
                "ratio": 0.2,
                "unit": "sentences",
                "block_trigrams": 0,
                "solver": "greedy",
            },
        ),
    ],
)
def test_the_flags_are_the_function_s_arguments(flags, options, pumps):
    result = run("ss-select", *flags.split(), stdin=jsonl(pumps), PYTHONHASHSEED="7")
    assert (result.returncode, result.stderr) == (0, b"")
    assert records(result.stdout) == [select(pumps, **options)]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--ilp --greedy", "not both"),
        ("--ilp --block-trigrams 2", "not both"),
        ("--words 9 --slides 9", "give one length"),
        ("--ratio 20", "write 0.2 or 20%"),
        ("--ratio fifth", "write 0.2 or 20%"),
        ("--pin (", "not a regular expression"),
    ],
)
def test_a_mistake_in_the_flags_is_a_usage_error(flags, message):
    result = run("ss-select", *flags.split())
    assert result.returncode == 2
    assert message in result.stderr.decode()


def test_pins_over_the_budget_fail_the_paper(pumps):
    result = run("ss-select", "--words", 10, "--pin", "pump", stdin=jsonl(pumps))
    assert result.returncode == 1
    assert records(result.stdout)[0]["error"]["code"] == "pins-over-budget"


def test_a_pattern_that_matches_nothing_warns(pumps):
    result = run("ss-select", "--greedy", "--ban", "zebra", stdin=jsonl(pumps))
    assert result.returncode == 0
    assert "--ban 'zebra' matches no sentence" in result.stderr.decode()
    assert chosen(records(result.stdout)[0])


def test_explain_lists_each_sentence_with_its_page_its_score_and_its_new_terms(pumps):
    text = run("ss-select", "--words", 30, "--explain", stdin=jsonl(pumps)).stdout.decode()
    heading, contribution, result = text.strip().split("\n\n")
    assert heading.startswith("tiny: 2 of 23 sentences, 28 words")
    facts, sentence, adds = contribution.splitlines()[:3]
    assert facts == f"sentence 2, page 1, score {pumps['sentences'][2]['score']:.3g}, contribution"
    assert sentence.strip() == STORY["contribution"]
    assert "Tidal" in adds
    assert "Tidal 0" not in result.partition("adds:")[2]
