"""The plain sentences that go with a result."""

from dataclasses import replace

from ..text.words import Words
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
STYLED = "This model passes over words in styled letters, such as bold ones. Read them yourself."
WORDS_INSTEAD = (
    "No choice of whole clauses fits these settings, so phrases break at any word instead. "
    "Read them in place: one may start or stop mid-thought."
)
NONE_NAMED = (
    "The model finds no clause that names a situation.",
    "The model finds no stressed clause that would fit any situation.",
)
"""Why each of the plain preset's sets is empty."""
_SETS = ("tied to the situation", "of stress in any situation")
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


def about_all_passages(count: int, chosen: int, most_stressed: bool) -> str:
    """As ``about_passages``, where every stressed passage was searched."""
    which = ", the most stressed" if most_stressed else ""
    return (
        f"This long post was split into {count} passages, and all stressed passages are explained. "
        f"The score is that of passage {chosen + 1}{which}."
    )


def about_fit(size: int, asked: Constraints, used: Constraints) -> list[str]:
    """Say which constraints gave way, if any did."""
    changes = []
    if used.min_length != asked.min_length:
        changes.append(f"be as short as {_words(used.min_length)}, not {asked.min_length}")
    if used.max_share != asked.max_share:
        changes.append(f"cover up to {used.max_share:.0%} of it, not {asked.max_share:.0%}")
    elif used.min_share != asked.min_share:
        changes.append(f"cover as little as {used.min_share:.0%} of it, not {asked.min_share:.0%}")
    said = f"This text has {_words(size)}, so phrases may {', and '.join(changes)}."
    return [WORDS_INSTEAD] * (used.boundaries != asked.boundaries) + [said] * bool(changes)


def too_long(count: int, longest: int) -> str:
    """Say that the longest phrase kept some clauses out."""
    clauses = "One clause has" if count == 1 else f"{count} clauses have"
    return f"{clauses} more than {longest} words, which is too long to be a phrase here."


def no_clause_fits(limits: Constraints) -> str:
    """Say that the shortest phrase left nothing to choose from."""
    return f"No clauses here make a phrase of {_words(limits.min_length)} or more that fits."


def none_fits(side: int, most: int) -> str:
    """Say that the largest share left a set empty."""
    return f"No phrase {_SETS[side]} fits in the largest share, which is {_words(most)} here."


def short_of_share(side: int, share: float, asked: float) -> str:
    """Say that the smallest share was not reached."""
    return (
        f"The phrases {_SETS[side]} cover {share:.0%}, not {asked:.0%}: "
        "no more of them fit the other limits."
    )


def no_drivers(size: int, share: float) -> str:
    """Say why no phrase is given."""
    return f"This text has {_words(size)}, and {share:.0%} of that is less than one word."


def too_dense(limit: int) -> str:
    """Say why a passage of very long words was scored but not searched."""
    return (
        f"This passage has more than {limit:,} characters, which is too many to search with this "
        "model. Remove long links or code, put spaces between the words, or choose a count model."
    )


def why_none(words: Words, constraints: Constraints) -> str:
    """Name the constraint that even word boundaries cannot meet, and a setting that would do."""
    size, space = len(words), Space(words, replace(constraints, boundaries="words"))
    has = _words(size)
    length, smallest = constraints.min_length, max(constraints.min_length, space.fewest)
    unlimited = replace(constraints, boundaries="words", max_length=None)
    if constraints.max_length and Space(words, unlimited).phrase_counts:
        return (
            f"Phrases of {length} to {constraints.max_length} words cannot make up "
            f"{constraints.min_share:.0%} to {constraints.max_share:.0%} of this text's {has}. "
            "Allow longer phrases or more of them, or a smaller share."
        )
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


def _words(count: int) -> str:
    return f"{count} word{'s' * (count != 1)}"
