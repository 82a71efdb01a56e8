"""Minutes, slides and words: the conversions that selection and the deck builder share."""

SLIDES_PER_MINUTE = 0.93  # a little over a minute a slide: 14 slides for 15 minutes
SENTENCES_PER_SLIDE = 3
WORDS_PER_SENTENCE = 21  # before shortening
LONGEST_DEFAULT_MINUTES = 20  # with no length given, even a thesis yields one conference talk
LONGEST_BULLET = 30  # words
LONGEST_HEADLINE = 45  # words in a bullet that states the contribution or the main result


def slides_for_minutes(minutes: float) -> int:
    """The slides of a talk, title slide included."""
    return max(2, round(minutes * SLIDES_PER_MINUTE))


def words_for_slides(slides: int) -> int:
    """The words to select for a deck of this many slides, of which the title slide takes none."""
    return max(1, slides - 1) * SENTENCES_PER_SLIDE * WORDS_PER_SENTENCE
