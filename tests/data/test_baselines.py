import math

import numpy as np
import pytest
from support import make_paper

from scislides.errors import PaperError
from scislides.models import lead, textrank


def test_lead_falls_with_position():
    assert lead.score_sentences(make_paper("a", "b", "c", "d")) == [1, 0.75, 0.5, 0.25]


def test_textrank_solves_the_pagerank_equations():
    paper = make_paper("Pipes leak.", "Leaking pipes hiss at night.", "Owls hunt at night.", "Bread rises.")
    first, second = 2 / math.log(2 * 4), 1 / math.log(4 * 3)  # shared stems over the log of the lengths
    share = first / (first + second)
    passed_on = np.array([[0, share, 0, 0], [1, 0, 1, 0], [0, 1 - share, 0, 0], [0, 0, 0, 0]])
    exact = np.linalg.solve(np.eye(4) - 0.85 * passed_on, np.full(4, 0.15))
    assert textrank.score_sentences(paper) == pytest.approx(exact / exact.max(), abs=1e-3)


@pytest.mark.parametrize("sentences", [[], ["Alone."], ["the", "", "水"], ["Leak", "Leak"]])
def test_textrank_gives_equal_sentences_equal_finite_scores(sentences):
    assert textrank.score_sentences(make_paper(*sentences)) == [1] * len(sentences)


def test_textrank_refuses_a_paper_past_its_limit():
    with pytest.raises(PaperError, match="another --model"):
        textrank.score_sentences(make_paper(*["Leak."] * (textrank.MAX_SENTENCES + 1)))
