"""An invented paper with a story and with every kind of sentence that a talk should avoid."""

from support import make_paper

STORY = {
    "problem": "However, existing pump schedulers waste energy because they cannot foresee demand.",
    "contribution": "We present Tidal, a new scheduler for water pumps that plans a whole day ahead.",
    "method": "The key idea is to treat each reservoir as a battery that charges when power is cheap.",
    "result": "Our experiments show that Tidal reduces energy cost by 23% in four towns.",
    "conclusion": "We conclude that small utilities can save money without buying any new hardware.",
}
FAULTY = [
    "Section 3 describes the scheduler and its inputs in detail.",
    "The rest of this paper is organised in the usual way.",
    "x = y + z , k ∈ K , ∑ p_i ≤ q .",
    "where the second term counts the pumps that run at night.",
    "Pump models.",
]
LEANING = "This shows that the reservoirs hold enough water for the morning peak."
LEANED_ON = "Levels never fell below half of capacity during the summer trial."
THANKS = "The operators of the four water works kindly shared their meter readings."
APPENDIX = "Every valve in the northern network was inspected twice before the trial."

_SECTIONS = {
    "Abstract": ["Water pumps use a large part of the electricity of a town.", *list(STORY.values())[:4]],
    "Introduction": [
        "Electricity prices change from hour to hour in most countries.",
        "Operators still switch their pumps by fixed timers and float switches.",
        *FAULTY[:2],
    ],
    "Related Work": ["Earlier controllers tuned the pressure of a single pipe with simple feedback."],
    "Design": [
        "A forecast of demand comes from the meter readings of the last three weeks.",
        "The planner assigns every pump a speed for each quarter of an hour.",
        *FAULTY[2:],
        "A safety margin keeps enough water in store for fighting fires.",
    ],
    "Results": [
        "Planning one day takes less than two seconds on an old laptop.",
        "Figure 2 shows the cost of each town over the whole year.",
        LEANED_ON,
        LEANING,
    ],
    "Conclusion": [STORY["conclusion"]],
    "Acknowledgements": [THANKS],
    "Appendix": [APPENDIX],
}


def pump_paper():
    sentences = [
        {"text": text, "section": number, "spans": [{"page": number + 1, "box": [0, 0, 9, 9]}]}
        for number, texts in enumerate(_SECTIONS.values())
        for text in texts
    ]
    sections = [{"title": title, "level": 1} for title in _SECTIONS]
    return make_paper(*sentences, title="Tidal: Scheduling Water Pumps", sections=sections)


def with_scores(paper, score_of):
    return {**paper, "sentences": [{**one, "score": score_of(one["text"])} for one in paper["sentences"]]}


def scored(*pairs, **fields):
    """A record from (text, score) pairs."""
    return make_paper(*({"text": text, "score": score} for text, score in pairs), **fields)


def chosen(paper):
    return [sentence["text"] for sentence in paper["sentences"] if sentence["selected"]]


def words_chosen(paper):
    return len(" ".join(chosen(paper)).split())
