"""The runs of words that set each group apart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
from scipy.stats import false_discovery_control, hypergeom

from ..arrays import Ints
from ..reports.shared.masking import mask
from .results import Typical

MOST_WORDS = 4
FEWEST_PEOPLE = 3
"""A phrase of fewer people is a quotation of someone, and no trait of a group."""
SHOWN = 10
LEAST_EVIDENCE = 0.2
"""The largest p that is listed at all."""
ALIKE = 0.8
"""A longer phrase stands in for a shorter one if this share of its users use it."""

_CLAUSE = re.compile(r"[^.,;:!?()\n\"“”]+")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_GLUE = re.compile(
    "an?|the|and|or|but|so|as|if|than|then|of|to|in|on|at|by|for|from|with|about|up|out|into|it|its"
    "|it's|this|that|there|what|which|when|is|am|are|was|were|be|been|have|has|had|do|does|did|will"
    "|would|i|i'm|i've|me|my|we|our|you|your|he|him|his|she|her|they|them|their|all|very|just"
)
"""A run of only these words says little to a reader."""
Words = tuple[str, ...]


def typical_phrases(texts: Sequence[str], groups: Sequence[str], people: Ints) -> list[Typical]:
    """Each group's, the most typical first. A person counts once in a group."""
    units: dict[tuple[str, int], list[Words]] = defaultdict(list)
    for text, group, person in zip(texts, groups, people.tolist(), strict=True):
        clauses = _CLAUSE.findall(normalize("NFKC", mask(text)).replace("’", "'").lower())
        units[group, person] += [tuple(_WORD.findall(clause)) for clause in clauses]
    users = _users(list(units.values()))
    users = {run: who for run, who in users.items() if not all(map(_GLUE.fullmatch, run))}
    if not users:
        return []
    names, phrases = list(dict.fromkeys(groups)), list(users)
    group_of = np.array([names.index(group) for group, _ in units])
    sizes = np.bincount(group_of)
    counts = np.array([np.bincount(group_of[users[p]], minlength=len(names)) for p in phrases])
    totals = counts.sum(1, keepdims=True)
    # Most phrases share their counts with many others, and each test is slow.
    cases = np.stack(np.broadcast_arrays(counts - 1, totals, sizes), axis=-1).reshape(-1, 3)
    cases, back = np.unique(cases, axis=0, return_inverse=True)
    p = hypergeom.sf(cases[:, 0], len(units), cases[:, 1], cases[:, 2])[back].clip(0, 1)
    p, q = p.reshape(counts.shape), false_discovery_control(p.ravel()).reshape(counts.shape)

    found = []
    for column, name in enumerate(names):
        fit = np.flatnonzero((counts[:, column] >= FEWEST_PEOPLE) & (p[:, column] < LEAST_EVIDENCE))
        ranked = {phrases[at]: at for at in fit[np.argsort(p[fit, column], kind="stable")]}
        chosen = set(_distinct(list(ranked), users))
        for at in (at for phrase, at in ranked.items() if phrase in chosen):
            count = int(counts[at, column])
            elsewhere = float((totals[at, 0] - count) / (len(units) - sizes[column]))
            figures = (count / int(sizes[column]), elsewhere, p[at, column], q[at, column])
            found.append(Typical(name, " ".join(phrases[at]), count, *map(float, figures)))
    return found


def _users(units: Sequence[Sequence[Words]]) -> dict[Words, list[int]]:
    """Who uses each phrase that enough do. Only such a phrase can start or end a longer one."""
    users: dict[Words, list[int]] = {}
    for size in range(1, MOST_WORDS + 1):
        found: dict[Words, list[int]] = defaultdict(list)
        for unit, clauses in enumerate(units):
            runs = (c[at : at + size] for c in clauses for at in range(len(c) - size + 1))
            for run in dict.fromkeys(runs):
                if size == 1 or (run[:-1] in users and run[1:] in users):
                    found[run].append(unit)
        users |= {run: who for run, who in found.items() if len(who) >= FEWEST_PEOPLE}
    return users


def _distinct(ranked: Sequence[Words], users: dict[Words, list[int]]) -> list[Words]:
    """The first few, each at its fullest, and none that repeats an earlier one."""
    chosen: list[Words] = []
    for phrase in ranked:
        if any(_repeats(phrase, earlier, users) for earlier in chosen):
            continue
        enough = ALIKE * len(users[phrase])
        fuller = (o for o in ranked if len(users[o]) >= enough and _holds(o, phrase))
        if (fullest := max(fuller, key=len)) not in chosen:
            chosen.append(fullest)
        if len(chosen) == SHOWN:
            break
    return chosen


def _repeats(one: Words, other: Words, users: dict[Words, list[int]]) -> bool:
    if set(one).isdisjoint(other):
        return False
    return len(set(users[one]).intersection(users[other])) >= ALIKE * len(users[one])


def _holds(longer: Words, phrase: Words) -> bool:
    return any(longer[at : at + len(phrase)] == phrase for at in range(len(longer)))
