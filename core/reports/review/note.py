"""The note for the record. Of the models' findings it holds only the posts that were chosen."""

from dataclasses import replace
from datetime import date

from ...caseload.appointments import ClinicalNote, Draft, NoteItem
from ...ranking.result import Spans
from ...review.posts import ReadPost
from ...review.result import ReadingList
from ...review.work import Item, words_of
from ...signs.concepts import DENIED, PAST, PRESENT
from ...wording import NOTICE, date_text
from ..shared.escaping import one_line, printable
from ..shared.masking import mask
from ..shared.templates import SHARED
from . import wording
from .html import REVIEW

TITLE = "Review of shared writing"
HIDDEN, NOT_RECORDED = "Hidden", "Not recorded"
SOURCE, SKIPPED = "Source", "Not among the posts"
"""The facts that name files. A file's name often holds the person's."""
WHOLE = 600
"""A post of up to this many characters is quoted whole."""


def note_of(reading: ReadingList, draft: Draft, day: date) -> ClinicalNote:
    """The note as it stands. What was chosen stays in it, whatever the dates are set to later."""
    agreed = f" (on {date_text(draft.consent_day)})" if draft.consent_day else ""
    facts = {
        "Date": date_text(day),
        "Author": draft.author.strip() or NOT_RECORDED,
        "Agreed to share": (words_of(draft.consent) or NOT_RECORDED) + agreed,
        SOURCE: ", ".join(draft.sources),
        "Period": wording.dates_text(reading.dates) or "all dates",
        "Posts": "; ".join(wording.posts_counted(reading)),
        SKIPPED: "; ".join(wording.left_behind(reading)),
        "Read-first posts left unreviewed": wording.unreviewed_text(reading),
    }
    return ClinicalNote(
        reading.person,
        day,
        {name: fact for name, fact in facts.items() if fact},
        tuple(_item(reading.posts[place], item) for place, item in draft.items),
        draft.comments.strip(),
        ", ".join(f"{model.name} {model.checksum}" for model in reading.models),
    )


def passage(post: ReadPost, item: Item) -> str:
    """A short post whole. Of a long one, each chosen sentence with the one before and after."""
    spans = _passages(post, item)
    text = " … ".join(words_of(post.text[start:end]) for start, end in spans)
    before, after = post.text[: spans[0][0]].strip(), post.text[spans[-1][1] :].strip()
    return "… " * bool(before) + text + " …" * bool(after)


def masked(note: ClinicalNote) -> ClinicalNote:
    """The note without the person's name, the files' names, or anybody's contact details."""
    facts = {k: HIDDEN if k in (SOURCE, SKIPPED) else mask(v) for k, v in note.facts.items()}
    items = tuple(
        NoteItem(item.when, mask(item.text), {k: mask(v) for k, v in item.details.items()})
        for item in note.items
    )
    return replace(note, person=HIDDEN, facts=facts, items=items, comments=mask(note.comments))


def as_text(note: ClinicalNote) -> str:
    """Plain text, to copy into a record."""
    facts = {"Person": note.person} | note.facts
    parts = [TITLE, "\n".join(one_line(f"{name}: {fact}") for name, fact in facts.items())]
    for item in note.items:
        details = (f"  {name}: {words_of(text)}" for name, text in item.details.items())
        parts.append("\n".join([f'{item.when}: "{item.text}"', *details]))
    parts += [f"Clinician's comments:\n{note.comments}"] if note.comments else []
    return printable("\n\n".join([*parts, NOTICE]))


def as_html(note: ClinicalNote, chart: str = "") -> str:
    """The same note as a report that prints. ``chart`` comes from ``REVIEW.chart``."""
    return SHARED.document(f"{TITLE}: {note.person}", REVIEW.note(note, chart))


def _passages(post: ReadPost, item: Item) -> Spans:
    sentences = post.sentences
    chosen = {n for n, (a, b) in enumerate(sentences) if words_of(post.text[a:b]) in item.quotes}
    if len(post.text) <= WHOLE or not chosen:
        return ((0, len(post.text)),)
    spans: list[tuple[int, int]] = []
    for n, (start, end) in enumerate(sentences):
        if chosen & {n - 1, n, n + 1}:
            joins = spans and spans[-1][1] == sentences[n - 1][1]
            spans.append((spans.pop()[0] if joins else start, end))
    return tuple(spans)


def _item(post: ReadPost, item: Item) -> NoteItem:
    """Only the writer's own signs are named, and a possible one only once it is confirmed."""
    spans, named = _passages(post, item), dict[str, bool]()
    for judged in post.found:
        sign = judged.sign
        quoted = any(start <= sign.start < end for start, end in spans)
        if quoted and sign.firm and sign.status in (PRESENT, PAST, DENIED):
            label = wording.sign_label(sign)
            named[label] = named.get(label, False) or bool(judged.correction)
    details = {
        "Before it was edited": " … ".join(q for q in item.quotes if q not in words_of(post.text)),
        "Confirmed by the clinician": ", ".join(label for label, sure in named.items() if sure),
        "Suggested by the model": ", ".join(label for label, sure in named.items() if not sure),
        "Their answer": item.answer,
        "Asked": item.asked,
        "Said": item.said,
        "Action": item.action,
    }
    when = date_text(post.date) if post.date else "Undated"
    return NoteItem(
        when + ", outside the period" * (not post.shown),
        passage(post, item),
        {name: text.strip() for name, text in details.items() if text.strip()},
    )
