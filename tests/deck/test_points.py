"""Which sentences make a bullet, and which of those need the sentence before."""

import pytest
from deck_builders import selected

from scislides.deck.points import is_sound, make_points
from scislides.deck.reading import Reading


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("The first step of the frost service is a soil reading, too.", True),
        ("A cheaper soil probe will be used instead.", True),
        ("A soil probe is instead buried in each hollow of the orchard.", True),
        ("The frost service buries soil probes instead of air probes.", False),
        ("Growers have since adopted several other frost defences.", True),
        ("Growers have used wind machines since the war.", False),
        ("FrostNet is cheap, and it is accurate too.", False),
        ("Air probes drift in the cold, so we bury soil probes instead.", False),
    ],
)
def test_an_adverb_ties_a_bullet_to_the_last_unless_its_own_first_clause_answers_it(text, leans):
    [point] = make_points(Reading(selected(text)), [0], show_all=True)
    assert point.leans == leans


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("As an earlier footnote said, growers must bury each probe with care.", False),
        ("We have already examined one part of the frost service in depth.", False),
        ("Speaking of hillsides, the other obvious place for a probe is a hollow.", False),
        ("Returning to the terrain model, each hollow gets its own probe.", False),
        ("We will now analyse the power use of a buried soil probe.", False),
        ("Let us begin with a brief description of the frost service.", False),
        ("Suppose that every hollow of the orchard has a probe.", False),
        ("We proceed to describe the power use of a buried soil probe.", False),
        ("Example 4.2 relates to the power use of a buried soil probe.", False),
        ("We will extend the frost service to vineyards on steep hillsides.", True),
        ("Growers have already seen the frost service save their blossom.", True),
        ("Turning to wind machines costs a grower more than fuel does.", True),
    ],
)
def test_a_sentence_that_steers_the_reader_through_the_paper_is_no_bullet(text, is_shown):
    assert bool(make_points(Reading(selected(text)), [0], show_all=False)) == is_shown


@pytest.mark.parametrize(
    ("lead", "is_shown"),
    [
        ("The frost gateway is composed of the following threads:", False),
        ("The frost gateway works in a simple way: (1)", False),
        ("The frost gateway is built on the following hypothesis:", True),
    ],
)
def test_the_first_item_of_a_list_is_not_shown_as_all_of_it(lead, is_shown):
    text = f"{lead} A master thread maintains the radio state of every buried probe."
    assert bool(make_points(Reading(selected(text)), [0], show_all=False)) == is_shown


@pytest.mark.parametrize(("beat", "leans"), [(None, True), ("contribution", False)])
def test_unnamed_authors_need_the_sentence_before_unless_the_work_is_their_own(beat, leans):
    paper = selected("The authors present a frost service that buries soil probes.")
    if beat:
        paper["sentences"][0]["beat"] = beat
    [point] = make_points(Reading(paper), [0], show_all=True)
    assert point.leans == leans


@pytest.mark.parametrize(
    ("opening", "is_shown"), [("In ,", False), ("Following ,", False), ("In spring,", True)]
)
def test_a_sentence_whose_opening_citation_is_lost_is_no_bullet(opening, is_shown):
    paper = selected(f"{opening} growers bury a soil probe in each hollow of the orchard.")
    assert bool(make_points(Reading(paper), [0], show_all=False)) == is_shown


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("Buried probes drift in winter for two reasons.", False),
        ("The frost service saves fuel through three simple techniques.", False),
        ("We sort the cold nights into several types.", False),
        ("The frost service wins in all three scenarios.", True),
        ("The frost service wins in four of six scenarios.", True),
        ("The terrain model converges within three steps.", True),
        ("The frost service consists of two parts.", False),
        ("The frost service meets our three goals.", True),
        ("The frost service runs in two orchards.", True),
        ("The frost service has two parts: soil probes and a terrain model.", True),
    ],
)
def test_a_bullet_does_not_count_things_that_it_never_names(text, is_shown):
    assert bool(make_points(Reading(selected(text)), [0], show_all=False)) == is_shown


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("The last principle covers a common habit of growers.", True),
        ("Our final comparison looks at plums and apricots.", True),
        ("The first takes a map of the orchard.", True),
        ("Burying it under a plum tree is not easy.", True),
        ("One is a probe that hangs in the lowest row.", True),
        ("We present the first buried probe to do so.", True),
        ("The frost service does so without a mast.", True),
        ("The frost service warns growers and does so without a mast.", False),
        ("Growers who light heaters do so after midnight.", False),
        ("One in five plum trees loses its blossom.", False),
        ("Our final model beats the county forecast.", False),
        ("The last case of blight was found in an old orchard.", False),
        ("The first buds rapidly open in March.", False),
        ("Making it possible for growers to insure plums raises investment.", False),
        ("The first frosts of autumn spare the plums.", False),
        ("Making it easy to bury a probe saves a day of work.", False),
    ],
)
def test_one_of_a_series_or_an_early_it_needs_the_sentence_before(text, leans):
    [point] = make_points(Reading(selected(text)), [0], show_all=True)
    assert point.leans == leans


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("Which can be used to place the next probe.", False),
        ("Which is the coldest hollow of the orchard?", True),
        ("Which probes fail depends on the soil.", True),
    ],
)
def test_a_relative_clause_set_as_a_sentence_is_no_bullet(text, is_shown):
    assert bool(make_points(Reading(selected(text)), [0], show_all=False)) == is_shown


def test_the_problem_may_open_with_an_it_that_refers_to_nothing():
    text = "It is still quite hard to foresee frost in a hillside orchard."
    paper = selected((text, 0), ("We propose a frost forecast.", 0), sections=[{"title": "Abstract"}])
    paper["sentences"][0]["beat"] = "problem"
    [point] = make_points(Reading(paper), [0], show_all=False)
    assert point.is_problem and not point.leans


@pytest.mark.parametrize(
    ("heading", "count", "is_shown"),
    [("Introduction", 2, True), ("Probes", 1, True), ("Probes", 2, False), ("Evaluation", 1, False)],
)
def test_the_questions_that_open_an_evaluation_are_left_out(heading, count, is_shown):
    questions = ["Does the forecast save any blossom?", "How much fuel does the forecast save?"][:count]
    paper = selected(*((text, 0) for text in questions), sections=[{"title": heading, "level": 1}])
    assert is_sound(Reading(paper), 0) == is_shown


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("In Fig. 1b the layout of the buried probes is schematically shown.", False),
        ("In Fig. 1b our probe is shown to outlast every mast.", True),
        ("In Fig. 1b it is shown that buried probes drift in winter.", True),
    ],
)
def test_a_sentence_that_only_presents_a_figure_is_left_out(text, is_shown):
    assert is_sound(Reading(selected(text)), 0) == is_shown
