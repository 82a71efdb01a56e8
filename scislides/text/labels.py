"""The labels that open a paper's numbered statements, as the parser and the later stages both know them."""

import re

CLAIM_LABEL = r"(?:Observation|Finding|Insight|Take-?away|Lesson) #?\d+:"
# The label of a statement that is not known to hold. One with a colon is part of its sentence.
SUPPOSITION = re.compile(
    r"(?:Assumption|Conjecture|Hypothesis)(?: [A-Z]?\.?[\d.]*\d[a-z]?| [IVX]+| [A-Z])?"
    r"(?: [(\[][^()]{1,80}[)\]])?(?:[.:](?: |$)|(?<=[\d)\]]) (?=[A-Z]))"
)
