"""Chats, of which one speaker's words are read: WhatsApp's export, and logs that were pasted."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import groupby, islice
from typing import NamedTuple

from .. import limits
from ..columns import quoted
from ..history import Note, Unread
from ..options import ReadOptions, SpeakerError
from ..records import ANYONE, UNDATED, Found, Row, person_name
from . import diary

QUICK = timedelta(minutes=2)
"""The longest pause within a run of messages."""
RUN_MESSAGES = 20
SPEAKERS_LISTED = 30
TURNS = 6
"""So many turns among the same names make a chat, however long its messages are."""
_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202c\u2068\u2069"))
_CLOCK = re.compile(r"(\d\d?)[:.](\d\d)(?:[:.](\d\d))?(?:\s?([ap])\.?\s?m\b)?", re.IGNORECASE)
_INDENT = re.compile(r"(?:[\s\u200b\u200e\u200f•-]|\x1b\[[\d;]*m)*+")
_DATE = r"\d{1,4}\u200f?[./-] ?\d\d?\u200f?[./-] ?\d{1,4}\.?"
_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_DAY = re.compile(rf"(?<![\d:]){_DATE}(?![\d:])")
_WORDED = r"(?:\d\d? [A-Za-z]{3,9}|[A-Za-z]{3,9} \d\d?)(?:,? \d{4})?"
_STAMP = rf"(?:(?:{_DATE}|{_WORDED}|Today|Yesterday),? (?:at )?)?{_TIME}"
_DATED = rf"{_DATE}[,;،\s]\D{{0,7}}{_TIME}[^\d\]:–-]{{0,20}}?|{_TIME}, {_DATE}"
_NAME = (  # one or two words, or up to five that are capitalised
    r"(?:[^\W\d_]|[^\0-\x7f“‘•])[^\s:*,]{0,30}"
    r"(?: [^\s:*(\[]{1,20}|(?-i: [^\sa-z:*(\[][^\s:*]{0,20}){2,4})?"
)
_NO_NAME = (
    "(?:note|edit|update|ps|p\\.s\\.|tl;?dr|date|time|title|subject|mood|sleep|weight|food|meals?"
    "|breakfast|lunch|dinner|snacks?|exercise|meds|goals?|plan|reason|result|situation|thoughts?"
    "|feelings?|emotions?|triggers?|urges?|energy|anxiety|today|tonight|tomorrow|yesterday|morning"
    "|afternoon|evening|night|honestly|also|(?:day|week|entry|post|step) \\d+|[a-z]{3,6}day"
    "|from|to|type|\\S+ (?:said|says|is|was))"
)
_WHATSAPP = re.compile(
    rf"\"?\[?(?P<stamp>{_DATED})(?:\]:? ?|\s[-–]\s)"
    r'(?:(?P<name>[^:"“]{1,60}):(?:\s|$))?(?P<text>.*)'
)
_STAMPED = re.compile(rf"\W{{0,9}}(?:{_DATED}).{{0,60}}:\s")
_NAME_ABOVE = re.compile(  # as copied from Telegram or Discord
    rf"(?P<name>[^:\[]{{1,60}}?)(?:, \[| — (?!{_WORDED}))"
    rf"(?P<stamp>{_STAMP})\]?:?\s*$(?P<text>)"
)
_LOG = re.compile(
    rf"(?:\[(?P<stamp>[^\]]{{0,30}}\d:\d\d[^\]]{{0,15}})\] ?"
    rf"|(?P<bare>{_STAMP}) (?:[-–] )?|> (?=[^:]+:\s*$))?"
    rf"\**+(?!{_NO_NAME}\**:)(?P<name>{_NAME}|\+[\d -]{{7,18}})"
    r"(?: [(\[](?P<after>[^()\[\]]{0,30}\d:\d\d[^()\[\]]{0,20})[)\]])?\**:\**(?:\s|$)(?P<text>.*)",
    re.IGNORECASE,
)
_LOGS = (
    _LOG,
    re.compile(  # LINE's export, and IRC
        rf"\[?(?P<stamp>{_TIME})\]?(?:\t| <)(?P<name>[^\t<>]{{1,60}})(?:\t|> )(?P<text>.*)"
    ),
    re.compile(  # as copied from Slack, Skype or Google Chat
        rf"(?!(?i:{_NO_NAME}),)(?P<name>{_NAME})"
        rf"(?:  +\[?| \[|, )(?P<stamp>{_STAMP})\]?\s*$(?P<text>)"
    ),
    re.compile(  # DiscordChatExporter's, and as copied from Teams
        rf"\[(?P<stamp>{_STAMP})\] (?!(?i:{_NO_NAME})\s*$)"
        rf"(?P<name>[^\s:]{{1,40}}|{_NAME})\s*$(?P<text>)"
    ),
    re.compile(  # Zoom's
        rf"(?P<stamp>{_STAMP})\s+From +(?P<name>[^:]{{1,60}}?) +to [^:]{{1,80}}:\s*(?P<text>.*)"
    ),
    re.compile(  # KakaoTalk's
        rf"\[(?P<name>[^\[\]]{{1,60}})\] \[(?P<stamp>{_TIME})\] (?P<text>.*)"
    ),
)
"""Layouts that a diary could have too."""
_LABEL = re.compile(  # a name or a handle that opens a line, and is no part of a sentence
    rf"(?:<v |[\W\d_]|[ap]m\b|On [^:]{{1,30}}{_TIME}|From: |u/)*+(?!(?i:{_NO_NAME})\b)"
    r"(?P<name>You sent|[A-Z][\w.]{1,20}(?: [A-Z]\w{0,20}){0,2}"
    r"|(?<=[<\[/@])[\w.]++|[a-z]+[_\d]\w*+)"
    rf"(?:\s*$| ?[\t|>\]:：•]| [-–—] |,[+\d]| \(?(?:{_DATE}|{_TIME})| wrote:)"
)
_NOTICE = re.compile(  # what WhatsApp writes in place of a picture or a call, or after an edit
    r"^\u200e.*|\u200e(?:<.{1,200}>|\w+ omitted)$"
    r"|<[^<>\n]{0,30}(?:omit|omis|omess|ocult|weggelaten|ausgeschlossen|attached|edited)[^<>\n]{0,200}>$"
    r"|^\S.{0,100}\.\w{2,5} \(file attached\)$|^(?:live )?location: https://\S+$"
    r"|^(?:null|This message was deleted|You deleted this message|Missed (?:voice|video) call)\.?$"
)


class Message(NamedTuple):
    where: str
    speaker: str
    text: str
    when: datetime | None = None


class _Start(NamedTuple):
    """A message in a text, before the order of day and month is known."""

    line: int
    speaker: str
    heading: int | None
    """The place of its day among all the text's days."""
    clock: str
    lines: list[str]


def read(messages: Sequence[Message], options: ReadOptions, guess: bool = False) -> Iterator[Found]:
    """The chosen speaker's words. Nothing of the others' goes further than their number."""
    speakers = Counter(message.speaker for message in messages if message.text)
    if not speakers:
        return
    speaker = _chosen([name for name, _ in speakers.most_common()], options.speaker, guess)
    if others := speakers.total() - speakers[speaker]:
        yield Note(f"Only the messages of {quoted([speaker])} were read; others wrote {others:,}")
    yield from runs(messages, speaker, None if speaker.lower() in ANYONE else speaker)


def _chosen(speakers: Sequence[str], wanted: str | None, guess: bool) -> str:
    name = speaker_name(wanted or "")
    alike = [speaker for speaker in speakers if speaker.casefold() == name.casefold()]
    if wanted and (name in speakers or len(alike) == 1):
        return name if name in speakers else alike[0]
    cause = f"{quoted([name])} is no speaker in this chat" if wanted else "This is a chat"
    cause = "This looks like a chat" if guess and not wanted else cause
    listed = quoted(speakers, shown=SPEAKERS_LISTED)
    raise SpeakerError(
        f"{cause}. Choose the speaker whose words to read: {listed}.", speakers, guess
    )


def speaker_name(written: str) -> str:
    """WhatsApp puts a tilde before someone who is not a contact."""
    return person_name(written.translate(_MARKS).lstrip("~"))


def runs(messages: Iterable[Message], speaker: str, person: str | None) -> Iterator[Row]:
    """A speaker's messages as posts. A quick run is one post, so each is read in its context."""
    run: list[Message] = []

    def post() -> Row:
        text, when = "\n".join(m.text for m in run if m.text), run[0].when
        return Row(run[0].where, text, person=person, date=when.isoformat() if when else "")

    for message in messages:
        if run and not (message.speaker == speaker and _follows(message, run)):
            yield post()
            run.clear()
        if message.speaker == speaker:
            run.append(message)
    if run:
        yield post()


def _follows(message: Message, run: Sequence[Message]) -> bool:
    now, before = message.when, run[-1].when
    if len(run) == RUN_MESSAGES:
        return False
    if now and before:
        pause = now.replace(tzinfo=None) - before.replace(tzinfo=None)
        return now.date() == before.date() and abs(pause) <= QUICK
    return now is before


def start_of(pattern: re.Pattern[str], line: str) -> re.Match[str] | None:
    """A start that is missed gives one speaker's words to another, so odd spaces do not count."""
    indent = _INDENT.match(line)
    spaced = line.replace("\xa0", " ").replace("\u202f", " ")
    return pattern.match(spaced, indent.end() if indent else 0)


def layout(lines: Iterable[str], speaker: str | None = None) -> re.Pattern[str] | None:
    """How a message starts in this text, if it is a chat."""
    top = [line for line in islice(lines, diary.TOP_LINES) if line.strip()]
    for pattern in (_WHATSAPP, _NAME_ABOVE, *_LOGS):
        starts = [found for line in top if (found := start_of(pattern, line))]
        names = Counter(speaker_name(found["name"]) for found in starts if found["name"])
        if not names or (speaker == "" and _is_guess(pattern, len(names))):
            continue
        if pattern in _LOGS:
            said = [line for line in top if not diary.heading(line)]
            regulars = sum(count > 1 for count in names.values())
            below = sum(not found["text"] for found in starts) if regulars else 0  # texts' lines
            is_mostly = len(names) > 1 and 2 * (len(starts) + below) > len(said)
            turns = sum(names[name] > 1 for name, _ in groupby(found["name"] for found in starts))
            is_dialogue = regulars > 1 and (5 * len(starts) > len(said) or turns >= TURNS)
            is_timed = len({found["name"] for found in starts if _stamp(found)}) > 1
            is_named = (speaker or "").casefold() in map(str.casefold, names)
            if is_mostly or is_dialogue or is_timed or is_named:
                return pattern
        elif any(start_of(pattern, line) for line in top[:5]) and 3 * names.total() >= len(starts):
            return pattern
    return None


def refuse_unknown(lines: Iterable[str]) -> None:
    """Refuse a text in which names take turns in a layout that no reader knows."""
    top = [line for line in islice(lines, diary.TOP_LINES) if line.strip()]
    labels = (_LABEL.match(line) for line in top)
    names = Counter(found["name"] for found in labels if found and not _is_a_day(found["name"]))
    regulars = [name for name, count in names.most_common() if count > 1]
    if len(regulars) > 1 and 5 * sum(names[name] for name in regulars) >= len(top):
        raise SpeakerError(
            f"This looks like a chat of {quoted(regulars)}, in a layout that is not read. "
            "Put the writer's name and a colon before each message.",
            is_guess=True,
        )


def _is_a_day(name: str) -> bool:
    return bool(diary.heading(f"1 {name}") or diary.heading(f"{name} 1 May"))


def _is_guess(pattern: re.Pattern[str], speakers: int) -> bool:
    """A diary can have lines such as "Mum: no", or "1/3/25, 9:00 - Mood: low"."""
    return pattern in _LOGS or speakers == 1


def read_text(
    lines: Iterable[str], pattern: re.Pattern[str], options: ReadOptions, unit: str = "line"
) -> Iterator[Found]:
    """Lines that start no message continue the one above."""
    starts: list[_Start] = []
    headings: list[diary.Heading] = []
    under: int | None = None
    body: list[str] | None = None
    for number, line in enumerate(lines, 1):
        if found := start_of(pattern, line):
            day, clock = _day_and_clock(_stamp(found))
            if day and day != (headings[-1] if headings else None):
                headings.append(day)
            body = [line[found.start("text") : found.end("text")]]
            if found["name"]:  # a line of the app's own has none
                place = len(headings) - 1 if day else under
                starts.append(_Start(number, speaker_name(found["name"]), place, clock, body))
                limits.check(len(starts), limits.POSTS, "messages")
        elif pattern in _LOGS and (day := diary.heading(line)) and not day.rest:
            under = len(headings)
            headings.append(day)
        elif pattern is _WHATSAPP and _STAMPED.match(line):
            body = []
            yield Unread("messages whose speaker is unclear", f"line {number}")
        elif body is not None:
            body.append(line.rstrip("\n"))
        elif line.strip():
            yield Unread("what stands above the first message")
    days = diary.days_of(headings, options)
    messages = [
        Message(
            f"line {number}" if unit == "line" else f"message {count}",
            speaker,
            "\n".join(_NOTICE.sub("", line).rstrip() for line in body).strip(),
            _moment(None if place is None else days[place], clock),
        )
        for count, (number, speaker, place, clock, body) in enumerate(starts, 1)
    ]
    yield from read(messages, options, _is_guess(pattern, len({m.speaker for m in messages})))
    if headings and not all(days):
        yield Note(UNDATED)


def _stamp(start: re.Match[str]) -> str:
    parts = start.groupdict()
    return parts["stamp"] or parts.get("bare") or parts.get("after") or ""


def _day_and_clock(stamp: str) -> tuple[diary.Heading | None, str]:
    if day := _DAY.search(stamp):
        figures = day[0].translate(_MARKS).replace(" ", "").rstrip(".")
        return diary.Heading(figures, True, None, "", ""), stamp.replace(day[0], "", 1)
    worded = diary.heading(stamp)
    return (worded._replace(clock=""), worded.clock) if worded else (None, stamp)


def _moment(day: date | None, clock: str) -> datetime | None:
    if day and (found := _CLOCK.search(clock)):
        hour = int(found[1]) % 12 + 12 * (found[4] in "pP") if found[4] else int(found[1])
        with suppress(ValueError):
            return datetime.combine(day, time(hour, int(found[2]), int(found[3] or 0)))
    return datetime.combine(day, time()) if day else None
