"""The default style: length, order, titles, topics, pins and notes."""

import copy
import itertools

import pytest
from deck_builders import (
    ABSTRACT,
    bullets,
    figure,
    filler,
    first_in,
    is_deletion,
    orchard_paper,
    selected,
    shown,
    slide_of,
    titles,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from scislides.deck.build import build_deck
from scislides.deck.phrases import Topics
from scislides.deck.points import make_points
from scislides.deck.reading import Reading
from scislides.errors import PaperError, ScislidesError
from scislides.select import select


def test_a_talk_opens_with_the_problem_and_closes_with_the_result():
    deck = build_deck(orchard_paper(), minutes=15)
    outline, first, last = deck["slides"][0], deck["slides"][1], deck["slides"][-1]
    assert 12 <= len(deck["slides"]) + 1 <= 16
    assert outline["title"] == "Outline"
    assert [b["text"] for b in outline["bullets"]] == [
        "Motivation", "This work", "Sensor design", "Results", "Discussion", "Take-aways",
    ]  # fmt: skip
    assert (first["title"], first["bullets"][0]["sentence"]) == ("Motivation", 0)
    assert slide_of(deck, 2)["bullets"][0]["text"].startswith("We propose FrostNet")
    assert last["title"] == "Take-aways"
    assert {"text": "FrostNet reduces fuel use by 41%", "level": 1, "sentence": 4} in last["bullets"]
    assert not any("future" in b["text"] for b in last["bullets"])


@pytest.mark.parametrize("style", ["talk", "paper"])
@pytest.mark.parametrize("slides", [1, 2, 3, 5, 9, 14])
def test_the_number_of_slides_is_exact(style, slides):
    assert len(build_deck(orchard_paper(), style=style, slides=slides)["slides"]) == slides - 1


def test_a_full_outline_joins_the_opening_before_it_drops_a_chapter():
    paper = orchard_paper()
    for section in paper["sections"]:
        section["level"] = 1
    assert [bullet["text"] for bullet in build_deck(paper, minutes=15)["slides"][0]["bullets"]] == [
        "Motivation and this work", "Sensor design", "Soil probes", "Terrain model", "Results", "Discussion",
        "Take-aways",
    ]  # fmt: skip


def test_a_short_talk_has_no_outline():
    assert "Outline" not in titles(build_deck(orchard_paper(), slides=6))


def test_a_paper_with_little_to_say_gets_fewer_slides():
    assert len(build_deck(selected(*ABSTRACT), slides=20)["slides"]) <= 3


def test_the_length_asked_of_the_selection_holds_until_another_is_asked():
    paper = orchard_paper(stages={"select": {"options": {"slides": 5}}})
    assert len(build_deck(paper)["slides"]) == 4
    assert len(build_deck(paper, slides=8)["slides"]) == 7


def test_with_no_length_the_deck_is_the_selection_without_back_matter():
    paper = orchard_paper()
    chosen = {i for i, sentence in enumerate(paper["sentences"]) if sentence["selected"]}
    assert shown(build_deck(paper)) == chosen - {first_in(paper, "Acknowledgements")}


def by_default(language="en", **options):
    """A talk of the default length, whose selection has a sentence that would embarrass the speaker."""
    paper = orchard_paper(per_section=48, language=language)
    poor = first_in(paper, "Soil probes")
    paper["sentences"][poor] |= {"text": "The bound in (12) holds for every soil probe.", "score": 50}
    paper = select(paper, **options)
    assert paper["sentences"][poor]["selected"]
    return paper, poor


def test_a_talk_of_the_default_length_is_chosen_with_care_and_lasts_twenty_minutes_at_most(capsys):
    paper, poor = by_default()
    deck = build_deck(paper)
    assert "minutes" not in paper["stages"]["select"]["options"]
    assert poor not in shown(deck)
    assert 11 <= len(deck["slides"]) + 1 <= 19
    assert not capsys.readouterr().err


@pytest.mark.parametrize("options", [{"ratio": 0.2}, {"story": False}, {"language": "de"}])
def test_a_summary_or_a_selection_that_cannot_be_graded_is_shown_whole(options):
    paper, poor = by_default(**options)
    assert poor in shown(build_deck(paper))


def test_a_selection_that_was_edited_by_hand_is_shown_as_it_stands():
    paper, poor = by_default()
    paper["sentences"][0]["selected"] = False
    assert shown(build_deck(paper)) & {0, poor} == {poor}


def test_many_pins_do_not_crowd_out_the_rest_when_no_length_was_given():
    paper, _ = by_default()
    chosen = [index for index, sentence in enumerate(paper["sentences"]) if sentence["selected"]]
    for index in chosen[:12]:
        paper["sentences"][index]["keep"] = True
    assert shown(build_deck(paper)) == set(chosen)


def test_a_longer_talk_draws_on_unselected_sentences_but_not_on_banned_ones():
    paper = orchard_paper()
    spare = shown(build_deck(paper, slides=16)) - shown(build_deck(paper))
    by_field, by_pattern = sorted(spare)[:2]
    paper["sentences"][by_field]["keep"] = False
    paper["sentences"][by_pattern]["control"] = "ban"
    assert not shown(build_deck(paper, slides=16)) & {by_field, by_pattern}


@pytest.mark.parametrize("style", ["talk", "paper"])
def test_pins_fill_a_small_deck_and_too_many_are_an_error(style):
    paper = orchard_paper()
    pins = [first_in(paper, title) + 1 for title in ("Introduction", "Soil probes", "Results", "Discussion")]
    for index in pins:
        paper["sentences"][index]["keep"] = True
    assert shown(build_deck(paper, style=style, slides=2)) == set(pins)
    paper["sentences"][0]["keep"] = True
    with pytest.raises(PaperError, match="5 pinned sentences do not fit on 2 slides"):
        build_deck(paper, style=style, slides=2)


def test_a_sentence_that_leans_on_another_is_not_shown_without_it():
    paper = orchard_paper()
    index = first_in(paper, "Results")
    paper["sentences"][index]["text"] = "FrostNet predicts frost in orchards under these conditions."
    assert index not in shown(build_deck(paper, slides=10))


@pytest.mark.parametrize("slides", [5, 10, 14])
@pytest.mark.parametrize("has_scene", [True, False])
def test_a_problem_that_refers_back_is_shown_right_after_its_scene_or_not_at_all(has_scene, slides):
    paper = orchard_paper()
    paper["sentences"][0] |= {
        "text": "County forecasts warn growers of late frost.",
        "keep": has_scene and None,
    }
    for sentence in paper["sentences"]:
        if sentence["section"] == 1:  # so that nothing else could fill the slide
            sentence["keep"] = False
    paper["sentences"][1] |= {"text": "However, they fail to predict cold air pockets.", "beat": "problem"}
    order = [bullet.get("sentence") for bullet in bullets(build_deck(paper, slides=slides))]
    assert (1 in order) == ((0, 1) in itertools.pairwise(order)) == has_scene


@pytest.mark.parametrize(
    ("heading", "text", "prose"),
    [
        (
            "Introduction",
            "Introduction Cold Air Pockets (CAPs) kill buds.",
            "Cold Air Pockets (CAPs) kill buds.",
        ),
        ("Results", "Results FrostNet saves fuel.", "FrostNet saves fuel."),
        ("Results", "Results from Norway agree.", "Results from Norway agree."),
        ("Terrain", "Terrain Model Fitting is slow.", "Terrain Model Fitting is slow."),
    ],
)
def test_a_heading_is_parted_from_a_name_that_follows_it(heading, text, prose):
    assert Reading(selected((text, 0), sections=[{"title": heading, "level": 1}])).prose(0) == prose


def test_the_introduction_does_not_come_between_a_sentence_and_the_one_that_it_leans_on():
    paper = orchard_paper()
    paper["sentences"][1] |= {"text": "However, they fail to predict cold air pockets.", "beat": "problem"}
    assert (0, 1) in itertools.pairwise(bullet.get("sentence") for bullet in bullets(build_deck(paper)))


def test_a_list_too_long_for_a_slide_is_passed_over():
    paper, numbers = orchard_paper(), itertools.count(1000)
    item = " ".join(filler(numbers).lower().rstrip(".") for _ in range(2))
    paper["sentences"][2]["text"] = f"We propose three things: (1) {item}, (2) {item}, and (3) {item}."
    paper["sentences"][2]["beat"] = "contribution"
    assert 2 not in shown(build_deck(paper, slides=10))


@pytest.mark.parametrize("slides", [4, 8, 14])
@pytest.mark.parametrize(
    "result",
    [
        "This system saves more blossom than the county service does.",
        "The results have shown that this scheme saves more blossom than the county service does.",
        "This dissertation shows how probes save more blossom than the county service does.",
        "For those orchards which lie in a hollow and which had heaters before the trial began, the share of "
        "blossom that survived the three coldest nights of the spring was twice as high as the share in the "
        "orchards on the ridge.",
    ],
    ids=["names the work", "names it after a frame", "names the thesis", "long"],
)
def test_the_contribution_and_the_main_result_are_always_stated(result, slides):
    paper, contribution, found = orchard_paper(), 2, 4
    paper["sentences"][contribution] |= {
        "text": "We propose FrostNet, a forecast service that suits such orchards.",
        "beat": "contribution",
    }
    paper["sentences"][found] |= {"text": result, "beat": "result"}
    assert {contribution, found} <= shown(build_deck(paper, slides=slides))


@pytest.mark.parametrize(
    "text",
    [
        "In Part 2, FrostNet forecasts frost for hillside orchards.",
        "As we claim in the introduction, FrostNet forecasts frost for hillside orchards.",
        "One notable exception is the FrostNet frost forecast for hillside orchards.",
        "There are other examples of frost forecasts for hillside orchards.",
        "The difference was large for frost forecasts in hillside orchards.",
        "Our frost forecasts for hillside orchards are available via [23].",
        "FrostNet cuts the frost damage in hillside orchards by ().",
        "FrostNet cuts the frost damage in hillside orchards by [].",
        "The frost forecasts of FrostNet for hillside orchards are described in detail elsewhere.",
        "FrostNet cuts the frost damage of na¨ıve heating in hillside orchards.",
        "FrostNet cuts the frost damage in hillside orchards.GPS probes help.",
        "FrostNet cuts the frost damage in hillside orchards by GPS.Soil probes help.",
        "FrostNet cuts the frost damage in hill- side orchards.",
        "FrostNet has two frost tools-a forecast and a map-that help hillside orchards.",
        "FrostNet cuts the frost damage in hillside orchards in two ways: 1.",
        "The dashed curve shows that FrostNet cuts the frost damage in hillside orchards.",
        "FrostNet cuts the frost damage in hillside orchards, as shown in (b).",
        "Color indicates the frost damage that FrostNet forecasts in hillside orchards.",
        "The frost forecasts of FrostNet for hillside orchards are best viewed in colour.",
        "FrostNet cuts the frost damage in hillside orchards [2,5,[7][8].",
        "FrostNet cuts the frost damage in hillside orchardsUsing soil probes helps.",
        "Their approach gives the frost forecast from soil probes.",
        "The curve labeled FrostNet gives the frost damage in hillside orchards.",
        "We found three reasons for wrong frost forecasts in hillside orchards: Cheap soil probes drift in "
        "wet winters.",
    ],
)
def test_a_sentence_that_the_audience_cannot_follow_is_passed_over(text):
    paper = orchard_paper()
    index = first_in(paper, "Results")
    paper["sentences"][index]["text"] = text
    assert index not in shown(build_deck(paper, slides=12))


def test_a_long_main_result_is_stated_even_if_only_the_body_has_it():
    paper = orchard_paper()
    index = first_in(paper, "Results")
    paper["sentences"][index] |= {
        "text": "For orchards in a hollow with heaters from before the trial, the share of blossom that "
        "survived the three coldest nights of the spring was twice as high as the share in the orchards on "
        "the ridge above the village.",
        "beat": "result",
    }
    assert index in shown(build_deck(paper, slides=10))


def test_the_motivation_ends_on_the_problem_even_if_that_is_long():
    paper, start = orchard_paper(), first_in(orchard_paper(), "Introduction")
    paper["sentences"][1] |= {
        "text": "Existing heaters on the slopes of small family orchards waste much of their fuel on mild "
        "nights and still fail in the very hollows where the coldest air of the whole valley gathers.",
        "beat": "problem",
    }
    paper["sentences"][start + 6]["text"] = "Hillside orchards suffer late frost in most springs."
    paper["sentences"][start + 6]["score"] = 2
    shown_there = [
        b["sentence"] for b in slide_of(build_deck(paper, slides=8), 1)["bullets"] if "sentence" in b
    ]
    assert shown_there[-2:] == [start + 6, 1]


def test_no_term_is_a_topic_twice():
    paper = orchard_paper()
    for title, verbs in (
        ("Terrain model", ("cool", "warm", "shade")),
        ("Results", ("drain", "flood", "dry")),
    ):
        start, numbers = first_in(paper, title), itertools.count(900 + 100 * len(title))
        for at, verb in enumerate(verbs):
            text = f"Gravel terraces {verb} {filler(numbers).lower().replace(' is near', ' and')}"
            paper["sentences"][start + at] |= {"text": text, "keep": True}
    topics = [bullet["text"] for bullet in bullets(build_deck(paper, slides=12)) if "sentence" not in bullet]
    assert topics.count("Gravel terraces") == 1


def test_an_idea_is_not_said_twice():
    paper = orchard_paper()
    index = first_in(paper, "Sensor design")
    paper["sentences"][index]["text"] = "FrostNet combines a terrain model with soil probes."
    assert len(shown(build_deck(paper, slides=12)) & {3, index}) == 1


@pytest.mark.parametrize(
    ("text", "is_new"),
    [
        ("We introduce FrostNet, our early warning of cold air for fruit growers.", False),
        ("We develop a warning system, called FrostNet, to protect the blossom of fruit trees.", False),
        ("We present a forecast service that protects the blossom of fruit orchards in spring.", False),
        ("We propose HeatMap, a wireless forecast display for hillside orchards.", True),
        ("We propose FrostNet probes that reveal cold air pockets before frost forms.", True),
    ],
)
def test_a_thing_is_introduced_once(text, is_new):
    paper = orchard_paper()
    index = first_in(paper, "Sensor design")
    paper["sentences"][index]["text"] = text
    first, second = make_points(Reading(paper), [2, index], show_all=True)
    assert second.repeats(first) == first.repeats(second) != is_new


def test_thin_sections_share_a_slide_under_their_headings():
    sections = [{"title": "Design"}, {"title": "Probes", "level": 2}, {"title": "Radio", "level": 2}]
    paper = selected(("Steel rods sense the soil.", 1), ("Packets hop between masts.", 2), sections=sections)
    (slide,) = build_deck(paper)["slides"]
    assert slide["title"] == "Design"
    assert [(b["level"], b["text"]) for b in slide["bullets"]] == [
        (1, "Probes"), (2, "Steel rods sense the soil"), (1, "Radio"), (2, "Packets hop between masts"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("phrase", "topics"), [("drainage channel", ["Drainage channel"]), ("same time", [])]
)
def test_only_a_term_of_the_paper_is_a_topic(phrase, topics):
    texts = [
        f"The {phrase} {rest}." for rest in ("shapes the wind", "cools the valley", "guides the growers")
    ]
    deck = build_deck(selected(*((text, 0) for text in texts), sections=[{"title": "Terrain"}]))
    assert [b["text"] for b in bullets(deck) if "sentence" not in b] == topics


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("ditch", "ditches"),
        ("pass", "passes"),
        ("box", "boxes"),
        ("quarry", "quarries"),
        ("cache", "caches"),
        ("tranche", "tranches"),
        ("tie", "ties"),
        ("prairie", "prairies"),
        ("terrace", "terraces"),
    ],
)
def test_a_term_is_the_same_topic_in_the_plural(one, several):
    texts = [
        f"The gravel {one} shapes the wind.",
        f"The gravel {several} cool the valley.",
        f"The gravel {one} guides the growers.",
    ]
    deck = build_deck(selected(*((text, 0) for text in texts), sections=[{"title": "Terrain"}]))
    assert [b["level"] for b in bullets(deck)] == [1, 2, 2, 2]


def test_a_topic_is_not_cut_at_the_word_data():
    texts = [f"The frost data archive {act} the growers." for act in ("warns", "helps", "guides")]
    reading = Reading(selected(*texts))
    ranked = Topics(reading).ranked(make_points(reading, range(3), show_all=True))
    assert [phrase for _, phrase in ranked] == ["frost data archive"]


def test_a_phrase_that_many_papers_use_is_the_weaker_topic():
    texts = [f"The buffer cache {verb} the frost cache." for verb in ("feeds", "slows", "follows")]
    reading = Reading(selected(*texts))
    ranked = Topics(reading).ranked(make_points(reading, range(3), show_all=True))
    assert [phrase for _, phrase in ranked] == ["frost cache", "buffer cache"]


TERRACES = [
    "The terraces trap cold air.",
    "The terraces face north.",
    "Old walls support the terraces.",
    "The terraces flood in spring.",
    "Mules once ploughed the terraces.",
    "Goats graze on the terraces.",
]


def test_a_paper_without_phrases_has_its_key_words_as_topics_and_titles():
    deck = build_deck(selected(*((text, 0) for text in TERRACES), sections=[{"title": "Terrain"}]))
    assert titles(deck) == ["Terrain", "Terrain: Terraces"]
    assert deck["slides"][0]["bullets"][0] == {"text": "Terraces", "level": 1}


def test_related_work_gets_fewer_slides_than_the_same_sentences_would_elsewhere():
    texts = [
        "Orchard heaters have long protected fruit from late frost.",
        "Wind machines mix warm air into cold pockets.",
        "Sprinklers shield blossom with a layer of ice.",
        "County forecasts cover whole valleys at once.",
        "Satellite images reveal cold air only after dawn.",
        "Wireless sensors already guide irrigation in vineyards.",
        "Terrain models predict fog on mountain roads.",
        "Insurance spreads the cost of frost among growers.",
    ]

    def slides_under(heading):
        paper = orchard_paper(per_section=16)
        start = first_in(paper, "Discussion")
        paper["sections"][paper["sentences"][start]["section"]]["title"] = heading
        for index, text in enumerate(texts, start):
            paper["sentences"][index] |= {"text": text, "selected": True, "score": 0.9}
        deck = build_deck(paper, slides=14)
        return len({slide_of(deck, index)["title"] for index in shown(deck) & set(range(start, start + 16))})

    assert slides_under("Related work") < slides_under("Field notes")


def test_methods_printed_last_come_before_the_results():
    sections = [{"title": "Results"}, {"title": "Materials and methods"}]
    numbers = itertools.count()
    paper = selected(*((filler(numbers), section) for section in (0, 0, 0, 1, 1, 1)), sections=sections)
    assert titles(build_deck(paper)) == ["Materials and methods", "Results"]


def test_notes_give_the_whole_sentence_and_its_page():
    assert f"{ABSTRACT[4]} (p. 1)" in slide_of(build_deck(orchard_paper()), 4)["notes"].splitlines()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"style": "poster"}, "no style"),
        ({"slides": 0}, "positive"),
        ({"slides": 3, "minutes": 3}, "not both"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ScislidesError, match=message):
        build_deck(orchard_paper(), **options)


def test_nothing_to_show_is_an_error():
    paper = selected("Frost kills blossom.")
    paper["sentences"][0]["keep"] = False
    with pytest.raises(PaperError, match="no selected sentence"):
        build_deck(paper)


@settings(max_examples=30)
@given(
    per_section=st.integers(1, 6),
    slides=st.none() | st.integers(3, 18),
    pins=st.sets(st.integers(0, 12), max_size=3),
    bans=st.sets(st.integers(1, 12), max_size=5),
    has_sections=st.booleans(),
)
def test_every_deck_keeps_the_promises(per_section, slides, pins, bans, has_sections):
    paper = orchard_paper(per_section, figures=[figure(), figure("Table 1", "Yield by slope.")])
    for index, sentence in enumerate(paper["sentences"]):
        sentence["keep"] = True if index in pins else False if index in bans else None
        sentence["section"] = sentence["section"] if has_sections else None
    before = copy.deepcopy(paper)
    deck = build_deck(paper, slides=slides)
    assert paper == before
    assert pins <= shown(deck) and not (bans - pins) & shown(deck)
    assert slides is None or len(deck["slides"]) < slides
    assert len(set(titles(deck))) == len(deck["slides"])
    for slide in deck["slides"]:
        cut = [b for b in slide["bullets"] if "sentence" in b]
        assert slide["bullets"][0]["level"] == 1 if slide["bullets"] else slide["figure"] is not None
        assert len(slide["bullets"]) <= 7 and len({b["sentence"] for b in cut}) <= 4
        assert sum(len(b["text"].split()) for b in slide["bullets"]) <= 60
        assert all(is_deletion(b["text"], paper["sentences"][b["sentence"]]["text"]) for b in cut)


@pytest.mark.parametrize(("minutes", "is_noted"), [(10, False), (90, True)])
def test_a_deck_far_shorter_than_asked_says_so(minutes, is_noted, caplog):
    deck = build_deck(orchard_paper(), minutes=minutes)
    assert (f"the deck has {len(deck['slides']) + 1} slides" in caplog.text) == is_noted


def test_a_measured_result_is_reported_in_its_chapter_although_the_last_slide_recalls_it():
    paper = orchard_paper()
    index = first_in(paper, "Results")
    paper["sentences"][4]["beat"] = "result"
    paper["sentences"][index]["text"] = "FrostNet reduced fuel use by 41% on the three hillsides."
    deck = build_deck(paper, slides=12)
    assert slide_of(deck, 4)["title"] == "Take-aways"
    assert slide_of(deck, index)["title"].startswith("Results")
