"""Cutting a passage into clauses that can each be read alone, by English rules.

A sentence is cut only where both sides have a subject and a verb of their own. So a list, an
opening such as "Last month," and a condition such as "If I lose this job," stay with their clause.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ..text.words import NEGATION, Break, Words, bare_word

SHORTEST = 3
RUN_ON, RUN_ON_PART = 22, 6
"""In words: a longer clause may be sentences with no stops, and is cut into parts no shorter."""

_AUXILIARY = (
    r"am|is|are|was|were|has|have|had|do|does|did|will|would|can|could|should|must|might|cannot"
    r"|\w+n't|(?:do|does|did|ca|wo|is|was|are|have|has|had|could|would)nt"
)
_VERB = re.compile(
    rf"{_AUXILIARY}|\w\w+[^e]ed|\w+'(?:m|re|ve|ll|d)|(?:it|he|she|that|there)'s|im|ive"
    r"|(?:feel|seem|keep|get|make|say|want|need|hate|love|know|think|hurt|care|suck|come|tell|take"
    r"|give|leave|call|hit|treat|start)s?|goes|felt|got|made|said|kept|left|lost|went|told|took"
    r"|came|gave|broke|found|fell|threw|became|began|cut|put|beat|quit|ran"
)
_PRONOUN = re.compile(r"(?:i|he|she|we|they)(?:'\w+)?|im|ive|(?:it|there|that|you)'\w+")
_NOUN_OPENER = re.compile(
    r"my|our|his|her|their|the|this|it|its|there|you|every\w+|nobody|nothing|no|people|life|things"
)
_JOINING = frozenset({"and", "but", "so", "yet", "because", "cause", "cuz", "bc"})
_ASIDE = frozenset({"now", "then", "also", "still", "honestly", "sometimes", "today", "lately"})
_CONDITION = frozenset(
    {"if", "when", "whenever", "unless", "although", "though", "while", "since", "after", "before"}
    | {"once", "until", "as", "even", "every", "everytime", "ever", "whether", "because"}
)
_NEEDS_MORE = re.compile(
    rf"{_AUXILIARY}|{'|'.join(sorted(_JOINING | _CONDITION))}|\w+'\w+|just|only|all|or|that|which"
    r"|who\w*|what\w*|where\w*|why|how|than|like|of|the|an?|my|i|im|till?|\w+ly|maybe|now|then"
    r"|(?:think|thought|know|knew|feel|felt|wish|hope|guess|say|said|mean|realise|realize|believe"
    r"|swear|decide|pretend|remember|promise)(?:s|d|ed|ing)?|sure|afraid|scared|glad|sorry|fact"
    r"|\w*things?|\w*one|\w*body|people|person|friends?|girl|guy|way|times?|reason|day|moment|place"
    r"|much|hard|bad|best|point|job|life|me|him|her|them|myself"
)
"""After one of these, an "I" with no stop before it may well go on with the same thought."""
_NO_END = re.compile(r"just|only|is|was|it'?s|that'?s|and|but|or|partly|mostly|mainly|all|think")
_PAUSE = re.compile(r"[,;:—–][\"'’”)]*$|^-+$")
_DIARY = re.compile(r"so|feel|feeling|can'?t")


def find_clauses(text: str, words: Words) -> list[tuple[int, int]]:
    """Each clause, as words [first, last). An "and" or a "but" between two belongs to neither."""
    written = [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]
    bare = [bare_word(word) for word in written]
    pauses = [False, *(bool(_PAUSE.search(word)) for word in written)]
    cuts = []
    for first, last in pairwise(np.flatnonzero(words.breaks >= Break.SENTENCE).tolist()):
        starts = [first + place for place in _clause_starts(bare[first:last], pauses[first:last])]
        for start, end in pairwise([*starts, last]):
            cuts += [start, *(start + place for place in _run_on_starts(bare[start:end]))]
    return [
        (
            first + (bare[first] in ("and", "but") and words.breaks.item(first) < Break.SENTENCE),
            last,
        )
        for first, last in pairwise([*cuts, len(words)])
    ]


def _clause_starts(sentence: Sequence[str], pauses: Sequence[bool]) -> Iterator[int]:
    yield (start := 0)
    for place in range(SHORTEST, len(sentence) - SHORTEST + 1):
        before, after = sentence[start:place], sentence[place:]
        if not (pauses[place] or after[0] in _JOINING) or not _is_whole(before):
            continue
        # "Can't pay rent, so scared tonight" leaves its subject out of both clauses.
        diary = pauses[place] and _DIARY.fullmatch(after[0]) and not _subjects(sentence)
        # "I am not sad because he left" does not say that the writer is not sad.
        denies_reason = after[0] == "because" and not pauses[place] and "not" in before
        answers = after[0] not in _JOINING and _awaits_answer(before)
        if (diary or _opens_clause(after)) and not (denies_reason or answers):
            yield (start := place)


def _run_on_starts(clause: Sequence[str]) -> Iterator[int]:
    start = 0
    for place in range(RUN_ON_PART, len(clause) - RUN_ON_PART + 1) if len(clause) > RUN_ON else ():
        before = clause[start:place]
        new_subject = _PRONOUN.fullmatch(clause[place]) and not _NEEDS_MORE.fullmatch(before[-1])
        if (
            new_subject
            and len(before) >= RUN_ON_PART
            and _is_whole(before)
            and not _awaits_answer(before)
        ):
            yield (start := place)


def _awaits_answer(clause: Sequence[str]) -> bool:
    """Whether the words end in a condition, so that the next clause may be its consequence."""
    conditions = [place for place, word in enumerate(clause) if word in ("if", "when", "whenever")]
    return bool(conditions) and _subjects(clause[conditions[-1] :]) < 2


def _is_whole(clause: Sequence[str]) -> bool:
    """Whether these words say something, and wait for no more."""
    if len(clause) < SHORTEST or NEGATION.fullmatch(clause[-1]) or _NO_END.fullmatch(clause[-1]):
        return False
    if clause[-2:] == ["i", "mean"] or (clause[-2] in _JOINING and clause[-1].endswith("ly")):
        return False
    body = _without_openers(clause)
    if body and body[0] in _CONDITION:
        return _subjects(body) >= 2
    return bool(_subjects(body[:-1])) or any(map(_VERB.fullmatch, body))


def _opens_clause(words: Sequence[str]) -> bool:
    body = _without_openers(words)
    if len(body) < 2:
        return False
    if words[0] in ("and", "but") and body[0] in _CONDITION:
        return _subjects(body) >= 2
    return _has_subject(body)


def _has_subject(words: Sequence[str]) -> bool:
    """Whether the words begin with a pronoun, or with a short noun phrase and then a verb."""
    if _PRONOUN.fullmatch(words[0]):
        return True
    for place, word in enumerate(words[1:6] if _NOUN_OPENER.fullmatch(words[0]) else (), 1):
        if _PRONOUN.fullmatch(word) or word in (*_JOINING, "that", "who", "which", "to"):
            return False
        acts_on_me = place > 1 and word.endswith("s") and "me" in words[place + 1 : place + 3]
        if acts_on_me or _VERB.fullmatch(word):
            return True
    return False


def _subjects(words: Sequence[str]) -> int:
    return sum(_has_subject(words[place : place + 6]) for place in range(len(words)))


def _without_openers(words: Sequence[str]) -> Sequence[str]:
    skipped = (n for n, word in enumerate(words) if word not in _JOINING and word not in _ASIDE)
    return words[next(skipped, len(words)) :]
