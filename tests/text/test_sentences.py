import pytest
from hypothesis import given
from hypothesis import strategies as st

from scislides.text.sentences import split_sentences

WORDS = st.sampled_from(["bees", "count", "slowly", "hive", "sound", "3.5", "12", "well-known", "(rarely)"])
TRAPS = st.sampled_from(
    [
        "Keeper et al. found",
        "Fig. 2",
        "e.g. Apis",
        "z. B. Apis",
        "i. e. Rome",
        "i.e. Rome",
        "Eq. (4)",
        "J. Keeper",
        "vs. Ours",
        "Dr. Keeper",
        "(see Sec. 3. It helps)",
        "E. coli",
        "cf. Table 1",
    ]
)
SENTENCES = st.builds(
    lambda opening, middle, ending: " ".join([opening, *middle, ending]),
    st.sampled_from(["The", "We", "Queens", "“Most"]),
    st.lists(WORDS | TRAPS, max_size=6),
    st.sampled_from(["today.", "today?", "in 2019.", "today.”", "today [3].", "today. [4,5]"]),
)


@given(st.lists(SENTENCES, max_size=5))
def test_sentences_come_back_as_they_were_joined(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@given(st.text(st.sampled_from("aA1 .?()[]”\n") | st.characters()))
def test_no_character_is_lost_and_no_sentence_is_empty(text):
    sentences = split_sentences(text)
    assert " ".join(sentences) == " ".join(text.split())
    assert all(sentences)


@pytest.mark.parametrize(
    "sentences",
    [
        ["This was shown by Keeper et al.", "We disagree."],
        ["Keeper et al. (2003) counted hives in the U.S. Midwest."],
        ["The ratio is 1 : 1000.", "They are born deaf."],
        ["The answer was no.", "Bees left."],
        ["Cells were washed.", "mRNA was extracted."],
        ["The risk doubled.(Keeper et al., 2020)", "Others agree."],
        ["Take x1, . . . , xn in turn."],
        ["A bracket ( stays open.", "The rest is still split."],
    ],
)
def test_hard_cases(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
