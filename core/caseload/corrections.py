"""A clinician's corrections, as a table that ``phraselens train signs`` reads."""

from collections.abc import Callable, Iterable, Iterator

from ..reading.record import Record
from ..review.work import DISMISSED, Judged, judge, words_of
from .case import Case

COLUMNS = ("text", "concept", "status", "detail", "group", "judge")
CorrectionRow = tuple[str, str, str, str, str, str]


def corrections_table(cases: Iterable[Case], shown: Callable[[str], str]) -> list[CorrectionRow]:
    """The header and the rows, with each sentence as ``shown`` gives it, and no names or dates.

    ``group`` keeps one person's sentences on one side of a split.
    """
    rows = dict.fromkeys(row for case in cases for row in _rows(case))
    return [COLUMNS, *((shown(row[0]), *row[1:]) for row in rows)]


def _rows(case: Case) -> Iterator[CorrectionRow]:
    """Training takes a sentence's rows as all its signs, so the model's other firm ones go too."""
    for place, work in case.worked_on():
        text, group = case.history.posts[place].text, case.id[:8]
        found = judge(text, case.records.get(text, Record()), work, ())
        for sentence in dict.fromkeys(each.sentence for each in work.corrections.values()):
            if sentence not in words_of(text):  # its writer has since edited it away
                continue
            signs = [j for j in found if words_of(j.sign.text) == sentence and _stands(j)]
            for judged in signs:
                sign, by = judged.sign, "clinician" if judged.correction else "model"
                yield sentence, sign.concept, sign.status, sign.detail or "", group, by
            if not signs:
                yield sentence, "none", "", "", group, "clinician"


def _stands(judged: Judged) -> bool:
    return judged.sign.firm and judged.sign.status != DISMISSED
