"""A post's result as HTML. The page, the report and a notebook draw the same parts."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import chain
from typing import Any

from markupsafe import Markup

from ...label import ScoreLabel
from ...phrases.result import PHRASE_SETS, STRESSED, Drivers, Result, ScoredPassage
from ..shared.templates import in_notebook, macros
from ..signs import html as signs_html
from ..signs import wording as signs
from . import wording

LINES = {"dependent": "solid line", "independent": "dotted line", "drivers": "double line"}
AROUND = 4
"""Words shown on each side of a change."""
SHORT_ENOUGH = 1000
"""Characters. Beside a longer post, a sign's number would be hard to find, so it is quoted too."""

Numbers = Mapping[tuple[int, int], int]
"""The number of each quotation that states a sign, by its start and end."""


def draw(name: str, *values: object) -> Markup:
    """One of the template's macros."""
    return Markup(getattr(macros("phrases/post.html"), name)(*values))


def overview(result: Result, *, drivers: bool = False, previous: float | None = None) -> Markup:
    """The post once, with its phrases and signs marked, beside its score and the signs' names."""
    groups = signs.grouped(result.signs)
    marked = {(q.start, q.end) for name, qs in groups.items() if name != signs.FOLDED for q in qs}
    numbers = {span: number for number, span in enumerate(sorted(marked), 1)}
    post = _post(result, numbers, drivers=drivers)
    return draw("overview", _score(result, previous), post, _named(result, groups, numbers))


def set_heading(result: Result, kind: str) -> Markup:
    """A set's plain name, with the paper's term and what its phrases are about."""
    return draw("set_heading", kind, wording.title(result, kind), wording.about_set(result, kind))


def introduction(label: ScoreLabel) -> Markup:
    """What the two sets are, for a reader who has not seen them yet."""
    headings = [
        draw("set_heading", kind, label.say(wording.TITLES[kind]), label.say(meaning))
        for kind, meaning in wording.MEANINGS.items()
    ]
    return draw("introduction", headings)


def context_bars(context: Mapping[str, float]) -> Markup:
    """Each context's probability, the likeliest first."""
    ranked = sorted(context.items(), key=lambda item: -item[1])
    return draw("bars", [(name, share, wording.percent(share)) for name, share in ranked])


def changes(before: str, after: str) -> Markup:
    """Each change with a few words around it: removed words struck out, new ones underlined."""
    old, new, groups = before.split(), after.split(), []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(AROUND):
        pieces = []
        for change, *ends in group:
            gone, come = " ".join(old[ends[0] : ends[1]]), " ".join(new[ends[2] : ends[3]])
            pieces += [("span", gone)] if change == "equal" else [("del", gone), ("ins", come)]
        groups.append([(tag, words) for tag, words in pieces if words])
    return draw("changes", groups)


def summary(result: Result, previous: float | None = None) -> Markup:
    """The whole result: urgent signs, the marked post, each phrase's figures and the settings."""
    parts = [signs_html.read_first(result.signs), overview(result, previous=previous)]
    cards = [
        (
            set_heading(result, kind),
            [
                (p.text, wording.percent(p.stress), wording.describe_context(p.context))
                for p in phrases
            ],
        )
        for kind, phrases in wording.phrases_by_set(result).items()
    ]
    if cards:
        header = ("Phrase, read alone", result.label.say("Stress"), "Situation")
        parts.append(draw("sets", cards, header))
    if any(map(wording.driver_evidence, result.parts)):
        parts.append(_post(result, {}, drivers=True))
    return draw("summary", parts, wording.describe_settings(result))


def notebook(result: Result) -> str:
    return in_notebook(summary(result))


def drivers_notebook(found: Drivers) -> str:
    """The passage that was searched, marked only if the model finds it stressed."""
    shown = {"drivers": found} if found.stressed and found.phrases else {}
    remark = "".join(map(wording.counterfactual, shown.values()))
    passage = remark, list(_pieces(found.text, found, shown, {}, found.label))
    notes = [*found.notes, wording.ABOUT_DRIVERS]
    return in_notebook(draw("post", _legend(["drivers"], found.label), False, [passage], notes))


def _post(result: Result, numbers: Numbers, *, drivers: bool) -> Markup:
    """Every passage in turn, with a remark above it and its phrases marked if it was explained."""
    parts, passages = {part.passage: part for part in result.parts}, []
    kinds: dict[str, Any] = {}
    for index, passage in enumerate(result.passages):
        part, said = parts.get(index), []
        shown = (wording.driver_evidence if drivers else wording.evidence)(part) if part else {}
        kinds |= shown
        if len(result.passages) > 1:
            score = f"{result.label.name} " * passage.readable + wording.passage_stress(passage)
            skipped = not part and passage.readable and passage.stress >= STRESSED
            said.append(f"Passage {index + 1}: {score}{', not searched' * skipped}.")
        said += wording.remarks(part, drivers=drivers) if part else []
        said += part.notes if part and part is not result and not drivers else []
        pieces = _pieces(result.text, passage, shown, numbers, result.label)
        passages.append((" ".join(said), list(pieces)))
    notes = [*result.drivers.notes, wording.ABOUT_DRIVERS] if drivers and result.drivers else []
    legend = _legend(list(kinds), result.label)
    if len(kinds) > 1 and not result.settings.preset:
        legend.append((" pl-".join(PHRASE_SETS), "Both", "two lines"))
    return draw(
        "post", legend, bool(numbers), passages, notes if drivers and kinds else result.notes
    )


def _legend(kinds: Sequence[str], label: ScoreLabel) -> list[tuple[str, str, str]]:
    return [(kind, label.say(wording.TITLES[kind]), LINES[kind]) for kind in kinds]


def _pieces(
    text: str,
    passage: ScoredPassage | Drivers,
    shown: wording.Shown,
    numbers: Numbers,
    label: ScoreLabel,
) -> Iterator[dict[str, object]]:
    """Each stretch that is marked in one way, with the numbers of the signs that end there."""
    for left, right, kinds in wording.segments(passage, shown, chain(*numbers)):
        yield {
            "text": text[left:right],
            "kinds": kinds,
            "title": " and ".join(label.say(wording.TITLES[kind]).lower() for kind in kinds),
            "signed": any(start <= left < end for start, end in numbers),
            "numbers": [number for (_, end), number in numbers.items() if end == right],
        }


def _score(result: Result, previous: float | None) -> Markup:
    if not result.readable:
        return Markup()
    return draw(
        "score",
        wording.score_title(result),
        wording.percent(result.stress),
        "" if previous is None else wording.percent(previous),
        wording.model_meaning(result.model, result.label),
        wording.situation(result),
    )


def _named(result: Result, groups: Mapping[str, list[signs.SignQuote]], numbers: Numbers) -> Markup:
    """The urgent signs are only named, since their quotations stand above."""
    if not result.signs.readable:
        return Markup()

    def row(heading: str, quote: signs.SignQuote) -> tuple[int | None, str, str]:
        if heading == signs.FOLDED:
            return None, ", ".join(quote.titles), quote.text
        far = len(result.text) > SHORT_ENOUGH and heading not in (signs.READ_FIRST, signs.POSSIBLE)
        return numbers[quote.start, quote.end], ", ".join(quote.titles), quote.text * far

    rows = {name: [row(name, quote) for quote in quotes] for name, quotes in groups.items()}
    return draw("named", rows, signs.FOLDED, signs.caveat(result.signs))
