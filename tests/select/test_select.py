import copy
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from select_builders import (
    APPENDIX,
    FAULTY,
    LEANED_ON,
    LEANING,
    STORY,
    THANKS,
    chosen,
    pump_paper,
    scored,
    with_scores,
    words_chosen,
)
from support import make_paper

from scislides.errors import PaperError, ScislidesError
from scislides.length import slides_for_minutes, words_for_slides
from scislides.score import score
from scislides.select import select
from scislides.select.budget import LEAST_DEFAULT_WORDS

TEXTS = [sentence["text"] for sentence in pump_paper()["sentences"]] + ["", " ", "数据 很 重要。", "?"]

sentences = st.fixed_dictionaries(
    {"text": st.sampled_from(TEXTS) | st.text(max_size=20), "score": st.floats(-5, 5)},
    optional={"keep": st.sampled_from([True, False, None]), "section": st.none() | st.integers(0, 9)},
)
methods = st.fixed_dictionaries(
    {
        "solver": st.sampled_from(["ilp", "greedy"]),
        "objective": st.sampled_from([None, "knapsack", "coverage"]),
        "story": st.sampled_from([None, True, False]),
    }
)
lengths = (
    st.fixed_dictionaries({"words": st.integers(1, 150)})
    | st.fixed_dictionaries({"ratio": st.floats(0.01, 1)})
    | st.fixed_dictionaries({"slides": st.integers(1, 4)})
    | st.just({})
)


@pytest.fixture(scope="module")
def pumps():
    return score(pump_paper())


@given(st.lists(sentences, max_size=25), methods, lengths)
def test_the_budget_the_pins_and_the_bans_always_hold(drawn, method, length):
    paper = make_paper(*drawn, sections=pump_paper()["sections"])
    before = copy.deepcopy(paper)
    total = sum(len(one["text"].split()) for one in drawn)
    budget = words_for_slides(length["slides"]) if "slides" in length else length.get("ratio", 0.2) * total
    budget = length.get("words", budget) if length else max(budget, LEAST_DEFAULT_WORDS)
    if sum(len(one["text"].split()) for one in drawn if one.get("keep")) > budget:
        with pytest.raises(PaperError, match="pinned sentences take"):
            select(paper, **method, **length)
        return
    result = select(paper, **method, **length)
    assert words_chosen(result) <= budget
    assert all(one["selected"] == one["keep"] for one in result["sentences"] if one.get("keep") is not None)
    assert [one.get("keep") for one in result["sentences"]] == [one.get("keep") for one in drawn]
    assert paper == before


@given(methods)
def test_empty_and_one_sentence_papers_work(method):
    assert select(score(make_paper()), **method)["sentences"] == []
    one = score(make_paper("Small pumps save energy at night."))
    assert len(chosen(select(one, minutes=5, **method))) == 1
    assert len(chosen(select(one, **method))) == 1
    assert chosen(select(one, ratio=0.2, **method)) == []


@pytest.mark.parametrize(
    ("value", "options", "cause"),
    [
        (1, {"ratio": 0.2}, "no usable sentence fits in 1 words"),
        (1, {"bans": ["pumps"]}, "every sentence is banned"),
        (-1, {"objective": "knapsack"}, "no sentence that fits has a score above 0"),
    ],
)
def test_an_empty_selection_is_explained(caplog, value, options, cause):
    select(scored(("Small pumps save energy at night.", value)), **options)
    assert f"tiny: {cause}" in caplog.text


def test_pins_and_bans_are_marked_on_their_sentences_until_the_next_selection():
    paper = scored(("Small pumps save energy at night.", 1), ("Large pumps waste it all day.", 1))
    marked = select(paper, pins=["small"], bans=["large"])
    assert [sentence["control"] for sentence in marked["sentences"]] == ["pin", "ban"]
    assert select(marked) == select(paper)


@pytest.mark.parametrize(("bad", "shown"), [(math.nan, "NaN"), (math.inf, "inf"), ("high", "'high'")])
def test_a_score_that_is_not_a_number_is_refused_by_name(bad, shown):
    with pytest.raises(PaperError, match=f"sentence 1 has the score {shown}"):
        select(scored(("One.", 1), ("Two.", bad)))


@pytest.mark.parametrize("weights", [[math.nan], [1, math.nan, 0], [-1], "1", 1, [None]])
def test_bad_term_weights_are_refused_by_name(weights):
    with pytest.raises(PaperError, match="the term 'cat' needs a list of weights"):
        select(scored(("cat", 1), terms={"cat": weights}), story=False)


@pytest.mark.parametrize(
    "options",
    [
        {"words": 5, "minutes": 5},
        {"ratio": 20},
        {"minutes": math.nan},
        {"slides": 0},
        {"unit": "sentences"},
        {"solver": "exact"},
        {"objective": "rouge"},
        {"block_trigrams": 0},
        {"pins": ["("]},
        {"bans": [""]},
    ],
)
def test_options_that_make_no_sense_are_refused(options, pumps):
    with pytest.raises(ScislidesError):
        select(pumps, **options)


def test_the_default_length_is_a_fifth_up_to_a_twenty_minute_talk():
    def options_for(count):
        paper = scored(*(("Ten plain words stand in every one of these sentences.", 1),) * count)
        return select(paper)["stages"]["select"]["options"]

    assert options_for(50).items() >= {"ratio": 0.2, "budget": 100, "solver": "ilp"}.items()
    assert (
        options_for(900).items()
        >= {"minutes": 20, "budget": words_for_slides(slides_for_minutes(20))}.items()
    )


@pytest.mark.parametrize("length", [{"slides": 3}, {"words": 80}])
def test_the_story_is_told_even_when_the_scores_are_against_it(length):
    result = select(with_scores(pump_paper(), lambda text: 0.1 if text in STORY.values() else 0.9), **length)
    assert {s["beat"]: s["text"] for s in result["sentences"] if "beat" in s} == STORY
    assert set(STORY.values()) <= set(chosen(result))


def test_a_small_budget_goes_to_the_contribution_and_the_result(pumps):
    assert chosen(select(pumps, words=30)) == [STORY["contribution"], STORY["result"]]


def test_the_story_is_found_in_text_without_headings():
    paper = score(make_paper(*(sentence["text"] for sentence in pump_paper()["sentences"][:-2])))
    assert set(STORY.values()) <= set(chosen(select(paper, slides=3)))


@pytest.mark.parametrize("length", [{"minutes": 30}, {"ratio": 1}])
def test_what_no_slide_can_show_is_left_out_whatever_its_score(length):
    unwanted = {*FAULTY, THANKS, APPENDIX}
    result = select(with_scores(pump_paper(), lambda text: 1 if text in unwanted else 0.1), **length)
    assert len(chosen(result)) > 10
    assert unwanted.isdisjoint(chosen(result))


def test_without_the_story_rules_only_back_matter_is_left_out(pumps):
    everything = [sentence["text"] for sentence in pumps["sentences"]]
    for options in ({"story": False}, {"objective": "knapsack"}):
        assert set(everything) - set(chosen(select(pumps, ratio=1, **options))) == {THANKS}


@pytest.mark.parametrize("solver", ["ilp", "greedy"])
def test_a_leaning_sentence_comes_with_the_one_before_it_or_not_at_all(solver):
    paper = with_scores(pump_paper(), lambda text: {LEANING: 1, LEANED_ON: 0}.get(text, 0.1))
    assert {LEANED_ON, LEANING} <= set(chosen(select(paper, solver=solver, words=100)))
    assert LEANING not in chosen(select(paper, solver=solver, words=100, bans=["summer trial"]))
    assert LEANING not in chosen(select(paper, solver=solver, minutes=30))


def test_a_talk_says_nothing_twice():
    paper = pump_paper()
    again = "In this paper we present Tidal, a scheduler for water pumps that plans a whole day ahead."
    paper["sentences"].insert(6, {"text": again, "section": 1})
    assert len({again, STORY["contribution"]} & set(chosen(select(score(paper), minutes=30)))) == 1


def test_a_talk_draws_on_every_chapter_though_one_has_the_better_scores():
    sentences = [
        {
            "text": f"Many {' '.join(f'{place}{n}{k}' for k in 'abcdefghijk')}.",
            "section": section,
            "score": value,
        }
        for section, (place, value) in enumerate((("river", 0.6), ("barn", 0.5)))
        for n in "abcdef"
    ]
    sentences.append({"text": "Rain fell on most of the nights.", "section": 0, "score": 0})
    paper = make_paper(*sentences, sections=[{"title": "Rivers"}, {"title": "Farms"}], terms={"rain": [0.1]})
    assert "barn" in " ".join(chosen(select(paper, slides=2)))
    assert "barn" not in " ".join(chosen(select(paper, slides=2, story=False)))


def test_text_that_the_rules_do_not_fit_is_still_summarised():
    paper = score(make_paper("水泵消耗大量电力。", "我们提出一种新的调度方法。", "成本下降了百分之二十。"))
    assert len(chosen(select(paper, minutes=5))) == 3


@pytest.mark.parametrize(
    "form", ["This is entry {} of the log.", "Station {} pumped clean water uphill all night long."]
)
@pytest.mark.parametrize("length", [{"slides": 3}, {"words": 126}])
def test_text_that_follows_a_form_still_fills_its_length(form, length):
    assert words_chosen(select(score(make_paper(*map(form.format, range(60)))), **length)) > 110


def test_a_list_s_item_needs_no_full_stop():
    item = {"text": "runs on any small computer at the pumping station", "flags": ["item"], "score": 1}
    paper = make_paper({"text": "The planner is a small and simple program.", "score": 1}, item)
    assert item["text"] in chosen(select(paper, ratio=1))


@pytest.mark.parametrize("scorer", ["default", "lead"])
def test_sentence_scores_count_under_coverage(scorer):
    paper, wanted = (
        score(pump_paper(), scorer),
        "A safety margin keeps enough water in store for fighting fires.",
    )
    options = {"objective": "coverage", "words": 15, "story": False}
    assert wanted not in chosen(select(paper, **options))
    assert wanted in chosen(select(with_scores(paper, lambda text: 5 if text == wanted else 0.1), **options))


def test_patterns_pin_and_ban_in_any_case_and_beat_the_rules(pumps):
    result = select(pumps, words=60, pins=["^section \\d", "METER READINGS\\."], bans=["tidal"])
    assert {FAULTY[0], THANKS} <= set(chosen(result))
    assert "Tidal" not in " ".join(chosen(result))


def test_a_pattern_also_matches_as_plain_text():
    paper = scored(("It runs in O(n) time.", 0), ("It is very simple too.", 1))
    assert chosen(select(paper, words=5, pins=["O(n) time"])) == ["It runs in O(n) time."]


def test_keep_beats_a_ban_which_beats_a_pin(caplog):
    paper = scored(("red fox", 1), ("red hen", 1), ("red ant", 1))
    paper["sentences"][2]["keep"] = True
    assert chosen(select(paper, ratio=1, pins=["red"], bans=["hen|ant"])) == ["red fox", "red ant"]
    assert "sentence 1 is both pinned and banned, and the ban holds" in caplog.text


@pytest.mark.parametrize(
    "pattern", ["grower's", "frost-heat", "-0.5", "p<0.05", '"warm"', "grower's|farmer's"]
)
def test_a_pattern_typed_on_a_keyboard_matches_typeset_text(pattern):
    paper = scored(("The grower’s “warm” frost–heat index is −0.5 (p < 0.05).", 1), ("Bees fly.", 0.5))
    assert chosen(select(paper, ratio=1, bans=[pattern], story=False)) == ["Bees fly."]


@pytest.mark.parametrize(("pattern", "is_noted"), [("[1,2]", True), (r"\[1,2\]", False), ("1|2", False)])
def test_text_that_matches_far_more_as_an_expression_is_noted(pattern, is_noted, caplog):
    paper = scored(("Bees fly [1,2].", 1), ("Row 1 froze.", 1), ("Row 2 froze.", 1), ("None died.", 1))
    select(paper, ratio=1, bans=[pattern])
    assert ("2 more sentences as a regular expression" in caplog.text) == is_noted


@pytest.mark.parametrize("pattern", [" -20", " - ", r"2\.5", "2.5"])
def test_spaces_in_a_pattern_count_except_around_a_comparison(pattern):
    text = "Well-known roots lie 10-20 cm deep in year 2. 5 farms agree."
    assert chosen(select(scored((text, 1)), ratio=1, bans=[pattern], story=False)) == [text]
