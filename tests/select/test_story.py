"""Which sentence carries each beat, in invented papers that are written as different fields write."""

import pytest
from support import make_paper

from scislides.select import select
from scislides.text.story import names_of_work

CONTRIBUTION = "We present a scheduler for the water pumps of small towns that plans a whole day ahead."
RESULT = "The scheduler uses less energy than fixed timers and outperforms the float switches in every town."


def beats_of(title="Scheduling Water Pumps", **sections):
    sentences = [
        {"text": text, "section": number, "score": 0.1}
        for number, texts in enumerate(sections.values())
        for text in texts
    ]
    paper = make_paper(*sentences, title=title, sections=[{"title": name, "level": 1} for name in sections])
    return {one["beat"]: one["text"] for one in select(paper, minutes=15)["sentences"] if "beat" in one}


@pytest.mark.parametrize(
    "activity",
    [
        "We train the planner on 14.8 million meter readings from the pumps of small towns.",
        "A total of 212 pumps (mean age 16.8 years) from the small towns were included.",
        "The evaluation is performed on a water network that is an order of magnitude larger than usual.",
    ],
)
def test_a_number_does_not_make_a_result_of_what_was_only_done(activity):
    assert beats_of(Abstract=[CONTRIBUTION, activity, RESULT])["result"] == RESULT
    assert "result" not in beats_of(Abstract=[CONTRIBUTION, activity])


@pytest.mark.parametrize(
    ("section", "text"),
    [
        ("Introduction", "Modern pumps achieve much higher pressure than the engines of the last century."),
        ("Conclusion", "We plan to add a better model of the pipes in the northern hills next year."),
        ("Discussion", "Since the valves are old, the number of readings can be reduced significantly."),
    ],
)
def test_no_result_is_better_than_a_false_one(section, text):
    assert "result" not in beats_of(Abstract=[CONTRIBUTION], **{section: [text]})


def test_an_abstract_in_the_passive_has_its_story_too():
    story = {
        "problem": "The effect of night work on the sleep of pump operators remains unexamined.",
        "method": "Operators from nine water works were assigned to night work or to day work for a year.",
        "result": "Night work was associated with significantly shorter sleep (odds ratio 2.4, p < 0.01).",
        "conclusion": "Water works should give their operators a long rest after each run of night shifts.",
    }
    assert beats_of("Night Work and Sleep", Abstract=list(story.values())).items() >= story.items()


@pytest.mark.parametrize(
    "before",
    [
        "Consequently, new leaks are introduced into the water network of a town every winter.",
        "Our recent study described the water pumps of seventeen small towns and their faults.",
    ],
)
def test_what_comes_before_the_work_is_not_its_contribution(before):
    own = "This dissertation builds a planner that moves the pumping to the cheap hours of the night."
    assert beats_of(Abstract=[before, own])["contribution"] == own


SCENE = "Fixed timers switch the water pumps of nearly every small town."
OBJECTION = "However, they waste energy and cannot foresee the demand for water."


def test_a_problem_that_refers_to_the_scene_brings_it_along():
    texts = [SCENE, OBJECTION, CONTRIBUTION, "However, it cannot foresee a burst main in the town.", RESULT]
    paper = make_paper(
        *({"text": text, "section": 0, "score": 0.1 * (text != SCENE)} for text in texts),
        sections=[{"title": "Abstract", "level": 1}],
    )
    scene, objection, _, caveat, _ = select(paper, minutes=15)["sentences"]
    assert (scene["selected"], objection["beat"], caveat["selected"]) == (True, "problem", False)
    assert not select(paper, minutes=15, bans=["Fixed timers switch"])["sentences"][1]["selected"]


def test_a_scene_too_long_for_a_bullet_leaves_no_problem_hanging():
    scene = SCENE.replace("town.", f"town{' and of the farms around it' * 4}.")
    assert beats_of(Abstract=[scene, OBJECTION, CONTRIBUTION]).get("problem") != OBJECTION


def test_the_objection_that_opens_the_introduction_is_the_problem_if_the_abstract_has_none():
    objection = "However, the demand for water moves by several hours from one season to the next."
    assert beats_of(Abstract=[CONTRIBUTION, RESULT], Introduction=[SCENE, objection])["problem"] == objection


def test_a_passing_we_leaves_the_problem_in_place():
    problem = "Wasted energy is the biggest challenge that we face at the water works of our region."
    assert beats_of(Abstract=[problem, CONTRIBUTION])["problem"] == problem


@pytest.mark.parametrize(
    "named",
    [
        "Tidal is a program that schedules the work of water pumps for the cheap hours of the night.",
        "We present Tidal, a planner that schedules the work of water pumps for the cheapest hours.",
    ],
)
def test_the_sentence_that_names_the_work_is_its_contribution(named):
    detail = "We designed a novel meter for scheduling the water pumps of our first town."
    assert beats_of("Tidal: Scheduling Water Pumps", Abstract=[named, detail])["contribution"] == named


@pytest.mark.parametrize(
    ("section", "remark"),
    [
        ("Discussion", "Frogs often gather beside the open reservoirs during warm and rainy nights."),
        ("Conclusion", "Can we develop a scheduler for the water pumps of larger towns as well?"),
    ],
)
def test_a_last_remark_is_no_conclusion(section, remark):
    assert "conclusion" not in beats_of(Abstract=[CONTRIBUTION, RESULT], **{section: [remark]})


def test_small_print_is_not_the_method():
    small_print = "The analysis of the water pumps of the towns was conducted using Stata version 17."
    assert "method" not in beats_of(Abstract=[CONTRIBUTION, RESULT], Methods=[small_print])


def test_the_result_may_repeat_the_contribution_to_add_its_number():
    claim = "In this paper we show that night work shortens the sleep of pump operators in small towns."
    measured = "We found that night work shortens the sleep of pump operators in small towns by 14%."
    beats = beats_of(Abstract=[claim, measured])
    assert (beats["contribution"], beats.get("result")) == (claim, measured)


@pytest.mark.parametrize(
    ("abstract", "names"),
    [
        ("We present Tidal, a planner for water pumps.", ["Tidal"]),
        ("This paper describes Tidal, a planner for water pumps.", ["Tidal"]),
        ("Our system, Tidal, saves a fifth of the energy.", ["Tidal"]),
        ("We propose iPump, a planner for water pumps.", ["iPump"]),
        ("We introduce PumpOS that plans a whole day.", ["PumpOS"]),
        ("We develop PumpOS 1 , a planner for water pumps.", ["PumpOS"]),
        ("We propose a planner called PumpOS to keep the tanks full.", ["PumpOS"]),
        ("Most towns use a link called LoRa to read their meters.", []),
        ("In our dataset, Lyon, Turin and Basel use the most water.", []),
        ("We design PLCs that run on a battery.", []),
        ("We present Bayesian bounds for the demand.", []),
        ("We present GPU kernels for the planner.", []),
        ("We propose a planner called DC-Motor Scheduling.", []),
        ("Pumps have what we call PLC requirements.", []),
        ("We plan with a tool that we call Tidal.", ["Tidal"]),
        ("In response, we devised PumpOS, a planner.", ["PumpOS"]),
        ("We have built Tidal, a scheduler.", ["Tidal"]),
        ("Others developed Tidal, a scheduler.", []),
        ("Engineers design PLCs, valves and meters.", []),
    ],
)
def test_the_name_of_the_work(abstract, names):
    assert names_of_work("Scheduling Water Pumps", abstract) == names


def test_a_subject_that_opens_the_title_is_not_the_name_of_the_work():
    problem = "Corrosion is a major cause of the leaks in the water mains of old towns."
    own = "We examined the mains of nine towns for the loss of metal over twenty years."
    beats = beats_of("Corrosion: Leaks in the Water Mains of Old Towns", Abstract=[problem, own])
    assert (beats.get("problem"), beats["contribution"]) == (problem, own)


def test_a_talk_passes_over_a_contribution_that_no_slide_could_hold():
    parts = ", ".join(
        f"a model of the {part}" for part in ("pipes", "tanks", "valves", "tariffs", "wells") * 2
    )
    endless = f"We propose a novel planner for scheduling water pumps that has {parts} and much else besides."
    brief = "We develop a planner for scheduling water pumps."
    assert beats_of(Abstract=[endless], Introduction=[brief])["contribution"] == brief


@pytest.mark.parametrize(
    "method",
    [
        "We used Cox models to estimate hazard ratios and 95% CIs.",
        "Differences with p < 0.05 were considered significant.",
    ],
)
def test_the_result_of_a_trial_is_the_first_that_it_tests(method):
    abstract = [
        "Late frost kills apple buds in most springs.",
        "We randomly assigned 420 apple trees to sugar spray or to water.",
        method,
        "Buds died on 18.0% of sprayed trees and on 26.0% of the others (relative risk, 0.69; P<0.001).",
        "Leaf spot was more frequent with the spray (12.1% vs. 3.2%).",
        "Yield did not differ between the groups (20.1 vs. 20.2 kg; P=0.84).",
    ]
    assert beats_of(Abstract=abstract)["result"] == abstract[3]


def test_an_item_without_a_verb_is_not_the_result():
    result = "On 24 pumps, Tidal cuts the cost of energy by 23% over fixed timers and reduces wear."
    item = "An evaluation showing that Tidal pumps water 1.3× faster than fixed timers."
    assert (
        beats_of(Abstract=[CONTRIBUTION, result, "Two towns run it."], Introduction=[item])["result"]
        == result
    )


def test_the_contribution_is_the_sentence_that_names_the_work():
    naming = "In response, we devised PumpOS, a small planner that lets any tank store water for the others."
    details = "In this paper, we present the details of its design and an analysis of how it runs pumps."
    assert beats_of(Abstract=["Timers waste energy.", naming, details])["contribution"] == naming
