"""A clinician's corrections, as a table that ``phraselens train signs`` reads."""

from collections.abc import Iterable, Iterator

from ...caseload.case import Case
from ...reading.record import Record
from ...review.work import DISMISSED, Judged, judge, words_of
from ..shared.masking import mask
from ..shared.spreadsheet import BOM, csv_lines

COLUMNS = ("text", "concept", "status", "detail", "group", "judge")
Row = tuple[str, str, str, str, str, str]


def corrections_csv(cases: Iterable[Case], *, masked: bool) -> str:
    """It has no names or dates. ``group`` keeps one person's sentences on one side of a split."""
    rows = dict.fromkeys(row for case in cases for row in _rows(case))
    return BOM + csv_lines([COLUMNS, *((mask(t) if masked else t, *rest) for t, *rest in rows)])


def _rows(case: Case) -> Iterator[Row]:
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
