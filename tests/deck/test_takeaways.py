import pytest
from deck_builders import ABSTRACT, CONCLUSION, first_in, orchard_paper, selected

from scislides.deck.build import build_deck
from scislides.deck.cues import looks_ahead
from scislides.deck.reading import Reading
from scislides.deck.takeaways import merit


def takeaways_with(*texts):
    """The sentences on the last slide, when the conclusion opens with these."""
    paper = orchard_paper()
    start = first_in(paper, "Conclusion")
    paper["sentences"][start:start] = [{**paper["sentences"][start], "text": text} for text in texts]
    last = build_deck(paper, slides=10)["slides"][-1]
    assert last["title"] == "Take-aways"
    return {paper["sentences"][b["sentence"]]["text"] for b in last["bullets"] if "sentence" in b}


@pytest.mark.parametrize(
    "text",
    [
        "Currently, FrostNet sends its frost forecast to hillside orchards by radio.",
        "We are interested in a FrostNet frost forecast for flat orchards.",
        "One defect of FrostNet is the slow frost forecast for hillside orchards.",
        "Wide trials demonstrate the effectiveness of FrostNet frost forecasts.",
    ],
)
def test_an_outlook_a_reservation_or_empty_praise_is_not_what_to_remember(text):
    shown = takeaways_with(text)
    assert text not in shown
    assert ABSTRACT[-1] in shown


@pytest.mark.parametrize("step", ["were set for", "have been used in", "included the"])
def test_a_step_of_the_set_up_sums_up_less_than_a_statement(step):
    def merit_of(words):
        paper = orchard_paper()
        index = first_in(paper, "Conclusion")
        paper["sentences"][index]["text"] = f"Cheap probes {words} hillside orchards."
        return merit(Reading(paper), index)

    assert merit_of(step) < merit_of("protect")


@pytest.mark.parametrize(
    ("text", "is_outlook"),
    [
        ("In our ongoing study of orchards, we have presented a cheap frost forecast.", False),
        ("As a step in this direction, we proposed a cheap frost forecast.", False),
        ("In ongoing work, we adapt the frost forecast to vineyards.", True),
    ],
)
def test_a_look_back_is_no_outlook(text, is_outlook):
    paper = orchard_paper()
    index = first_in(paper, "Conclusion")
    paper["sentences"][index]["text"] = text
    assert (merit(Reading(paper), index) is None) == is_outlook


def test_a_possible_cause_is_no_outlook():
    paper = orchard_paper()
    index = first_in(paper, "Conclusion")
    paper["sentences"][index]["text"] = "The savings of FrostNet could be due to its earlier warnings."
    assert merit(Reading(paper), index) is not None


def test_a_negative_finding_is_no_reservation():
    finding = "We found that FrostNet does not harm the trees of hillside orchards."
    assert finding in takeaways_with(finding)


def test_one_win_without_a_number_is_enough():
    wins = (
        "FrostNet outperforms the county service in hillside orchards.",
        "Our wireless frost forecast is superior to all baselines.",
    )
    assert len(takeaways_with(*wins).intersection(wins)) == 1


def test_a_paper_without_headings_opens_and_closes_as_one_with_them():
    paper = orchard_paper(per_section=12)
    texts = [sentence["text"] for sentence in paper["sentences"][:-1]]
    texts.insert(-len(CONCLUSION), "In this paper we have presented a cheap way to warn growers of cold air.")
    slides = build_deck(selected(*texts), slides=10)["slides"]
    under = {s["title"]: {texts[b["sentence"]] for b in s["bullets"] if "sentence" in b} for s in slides}
    assert ABSTRACT[0] in under["Motivation"]
    assert ABSTRACT[2] in under["This work"]
    assert {ABSTRACT[-1], CONCLUSION[1]} <= under["Take-aways"]


@pytest.mark.parametrize(
    ("text", "is_plan"),
    [
        ("The service will soon cover vineyards.", True),
        ("Hail is another direction to explore.", True),
        ("We show that plums are hardy, and we will test apricots next.", True),
        ("We show that plums are hardy, and a trial of apricots is ongoing.", True),
        ("To show that the effect lasts, a longer trial will be needed.", True),
        ("Another direction of work is to add hail.", True),
        ("We show that plums will survive a mild frost.", False),
        ("Probes were buried, showing that cold pockets could be found early.", False),
        ("The probes tell the direction of the cold air.", False),
        ("A directional aerial doubles the range of a probe.", False),
    ],
)
def test_a_finding_is_not_taken_for_future_work(text, is_plan):
    assert looks_ahead(text) == is_plan


def paper_without_findings():
    paper = orchard_paper()
    for sentence in paper["sentences"]:
        if sentence["text"] in (*ABSTRACT[3:], *CONCLUSION[1:]):
            sentence["keep"] = False
    paper["sentences"][first_in(paper, "Conclusion")]["text"] = "Most orchards of the valley are very old."
    return paper


def slides_with_contribution(deck):
    return [s["title"] for s in deck["slides"] if any(b.get("sentence") == 2 for b in s["bullets"])]


def test_with_nothing_to_sum_up_the_talk_ends_on_its_contribution_and_not_on_a_side_remark():
    deck = build_deck(paper_without_findings(), slides=10)
    assert [bullet["sentence"] for bullet in deck["slides"][-1]["bullets"]] == [2]
    assert slides_with_contribution(deck) == ["This work", "Take-aways"]


@pytest.mark.parametrize(("banned_from", "slides"), [(99, None), (99, 4), (8, 13)])
def test_a_short_talk_or_the_bare_selection_states_the_contribution_once(banned_from, slides):
    paper = paper_without_findings()
    for sentence in paper["sentences"][banned_from:]:
        sentence["keep"] = False
    assert len(slides_with_contribution(build_deck(paper, slides=slides))) == 1
