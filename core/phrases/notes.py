"""The plain sentences that go with a result."""

from dataclasses import replace

from ..words import Words
from .constraints import Constraints
from .space import Space

UNREADABLE = (
    "The model knows few or almost none of these words, so its scores say nothing here. "
    "The shipped models read English only."
)
CALM = (
    "The model does not find this text stressed, so no phrase is evidence of stress. "
    "That does not show that the writer is well."
)
WORDS_INSTEAD = (
    "No choice of whole clauses fits these settings, so phrases break at any word instead. "
    "Read them in place: one may start or stop mid-thought."
)
PAPER_FOUND_NONE = (
    "The paper's search met no explanation within the constraints, so the default search was used."
)


def about_passages(count: int, chosen: int, most_stressed: bool) -> str:
    """Say that a long post was split, and which part the result is about."""
    which = ", the most stressed" if most_stressed else ""
    return (
        f"This long post was split into {count} passages, and all were scored. "
        f"This is passage {chosen + 1}{which}."
    )


def too_dense(limit: int) -> str:
    """Say why a passage of very long words was scored but not searched."""
    return (
        f"This passage has more than {limit:,} characters, which is too many to search with this "
        "model. Remove long links or code, put spaces between the words, or choose a count model."
    )


def why_none(words: Words, constraints: Constraints) -> str:
    """Name the constraint that even word boundaries cannot meet, and a setting that would do."""
    size, space = len(words), Space(words, replace(constraints, boundaries="words"))
    has = f"{size} word{'s' * (size != 1)}"
    length, smallest = constraints.min_length, max(constraints.min_length, space.fewest)
    remedies = []
    if max(space.fewest, 1) <= space.most:
        remedies.append(f"a phrase length of {space.most}")
    if smallest <= size:
        remedies.append(f"a largest share of {-(-100 * smallest // size)}%")
    if not remedies:
        remedies.append(f"a phrase length of {size} with a largest share of 100%")
    if length > space.most:
        cause = (
            f"The text is too short for the constraints: it has {has}, the largest share "
            f"({constraints.max_share:.0%}) allows {space.most}, "
            f"and the phrase length asks for at least {length}."
        )
    else:
        cause = (
            f"The share range is too narrow: no whole number of this text's {has} lies between "
            f"{constraints.min_share:.0%} and {constraints.max_share:.0%}."
        )
    return f"{cause} It would work with {', or '.join(remedies)}."
