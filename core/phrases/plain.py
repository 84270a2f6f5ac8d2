"""The plain preset on one passage: which phrases are candidates, and what to say of the answer."""

from dataclasses import replace

import numpy as np

from ..arrays import Ints
from ..progress import Progress
from . import exact, mcts, notes, together
from .clauses import find_clauses
from .constraints import Settings
from .passage_search import PassageSearch
from .relaxing import SHORT
from .result import Explanation
from .space import Space, Span, word_limits
from .together import DEPENDENT, INDEPENDENT, Choice

SIDES = (DEPENDENT, INDEPENDENT)
LEAST_GAIN = 0.01


def find(
    passage: PassageSearch, settings: Settings, progress: Progress | None
) -> tuple[list[Explanation], list[str]]:
    """Both sets, and a note on each one that is empty and each limit that could not hold."""
    size, asked = len(passage.words), settings.constraints
    lenient = settings.relax and size <= SHORT
    used = replace(asked, min_length=min(asked.min_length, size)) if lenient else asked
    first, last, said = _candidates(passage, replace(settings, constraints=used), progress)
    offered = len(first)
    stress, context = passage.scores.stress[first, last], passage.scores.context[first, last]
    side, worth, allowed = together.appraise(stress, context, first / size, settings.alpha)
    first, last, side = first[allowed], last[allowed], side[allowed]
    gain = worth[allowed] * (last - first)

    if (general := np.flatnonzero(side == INDEPENDENT)).size:  # its best is always worth showing
        best = general[worth[allowed][general].argmax()]
        gain[best] = max(gain[best], LEAST_GAIN)

    fewest, most = word_limits(size, asked)
    wanted = [(last - first)[(side == each) & (gain > 0)] for each in SIDES]
    # One clause can be most of a short post, so there a set may always hold one phrase.
    room = [max(most, int(each.min())) if lenient and len(each) else most for each in wanted]
    choice = Choice(first, last, side, gain, asked.max_phrases, fewest, (room[0], room[1]))
    if settings.search == "exact":
        chosen = exact.solve_together(choice)
    else:
        chosen = together.search(choice, settings.seed, settings.budget or mcts.ROLLOUTS)

    found = []
    for each in SIDES:
        reward = float(sum(gain[row] for row in sorted(chosen) if side[row] == each)) / size
        found.append(passage.explanation(together.spans_of(choice, chosen, each), reward))
    used = replace(used, max_share=max(asked.max_share, *(each.share for each in found)))
    said = [*notes.about_fit(size, asked, used), *said]
    for each, words in zip(SIDES, choice.words(chosen), strict=True):
        if not offered or (each == DEPENDENT and len(passage.model.contexts) == 1):
            continue  # there was nothing to choose from, or the model knows no situations
        if not words and not len(wanted[each]):
            said.append(notes.NONE_NAMED[each])
        elif not words and wanted[each].min() > most:
            said.append(notes.none_fits(each, most))
        elif words < fewest:
            said.append(notes.short_of_share(each, found[each].share, asked.min_share))
    return found, said


def _candidates(
    passage: PassageSearch, settings: Settings, progress: Progress | None
) -> tuple[Ints, Ints, list[str]]:
    """The first and last words of the spans that could be phrases, all scored, and any notes."""
    limits, size = settings.constraints, len(passage.words)
    if limits.boundaries == "words":
        if not (space := Space(passage.words, limits)).phrase_counts:
            return np.zeros(0, int), np.zeros(0, int), [notes.why_none(passage.words, limits)]
        return *passage.scored_spans(space, settings, progress), []
    clauses, longest = find_clauses(passage.text, passage.words), limits.max_length or size
    first, last = (
        np.array(_runs(clauses, limits.min_length, longest), dtype=np.int64).reshape(-1, 2).T
    )
    passage.scores.fill(first, last)
    if overlong := sum(end - start > longest for start, end in clauses):
        return first, last, [notes.too_long(overlong, longest)]
    return first, last, [notes.no_clause_fits(limits)] * (not len(first))


def _runs(clauses: list[Span], shortest: int, longest: int) -> list[Span]:
    """Each clause, or if it is too short, it and just enough clauses after it or before it.

    Clauses are not joined needlessly: one that names a situation would carry its neighbour along.
    """
    runs = set()
    for start, end in clauses:
        runs.update([(start, last) for _, last in clauses if last >= start + shortest][:1])
        runs.update([(first, end) for first, _ in clauses if first <= end - shortest][-1:])
    return sorted((first, last) for first, last in runs if last - first <= longest)
