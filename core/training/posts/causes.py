"""Posts in which readers marked the words that give the cause of the writer's distress."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ...arrays import Bools
from ...errors import InputError
from ...phrases.clauses import find_clauses
from ...text.words import find_words

SHORTEST_QUOTATION = 3


@dataclass(frozen=True)
class MarkedPost:
    """``quotations`` is the marked words, separated by commas."""

    text: str
    quotations: str

    @property
    def marked(self) -> Bools:
        """For each character, whether it lies in a quotation, where that first occurs."""
        marked, text = np.zeros(len(self.text), dtype=bool), self.text.replace("’", "'")
        for quotation in self.quotations.replace("’", "'").split(","):
            pattern = r"\s+".join(map(re.escape, quotation.split()))
            long_enough = len(quotation.strip()) >= SHORTEST_QUOTATION
            if long_enough and (found := re.search(pattern, text, re.IGNORECASE)):
                marked[found.start() : found.end()] = True
        return marked

    def clauses(self) -> list[tuple[str, float]]:
        """Each clause, with the share of it that is marked."""
        marked = self.marked
        return [(self.text[part], float(marked[part].mean())) for part in clause_slices(self.text)]


def clause_slices(text: str) -> list[slice]:
    """Where the clauses lie that the plain preset would read."""
    words = find_words(text)
    clauses = find_clauses(text, words)
    return [slice(words.starts[first], words.ends[last - 1]) for first, last in clauses]


def read_marked(path: Path) -> list[MarkedPost]:
    """A CSV table with the columns ``text`` and ``cause_words``."""
    try:
        table = pd.read_csv(path, dtype=str, keep_default_na=False, index_col=False)
    except ValueError as error:
        raise InputError(f"{path} is not a CSV table in UTF-8.") from error
    if lacking := [name for name in ("text", "cause_words") if name not in table]:
        raise InputError(f"{path} has no column {', '.join(lacking)}.")
    return list(map(MarkedPost, table.text, table.cause_words))
