"""A post's result as terminal text."""

from collections.abc import Iterator

from ...phrases.result import Drivers, Explanation, Result
from ...wording import NOTICE
from ..shared.escaping import printable
from ..signs import wording as signs
from . import wording

# Brackets as well as colour, so that the marks survive a pipe and colour-blindness.
BRACKETS = {"dependent": ("[", "]"), "independent": ("{", "}"), "drivers": ("<", ">")}
COLOURS = {"dependent": "\x1b[30;43m", "independent": "\x1b[30;46m", "drivers": "\x1b[30;42m"}
RESET = "\x1b[0m"


def render(result: Result, *, colour: bool) -> str:
    """The signs, the scores, the notes, and the passage once for each explanation."""
    lines = [*signs.lines(result.signs), ""]
    if result.readable:
        contexts = (f"{name} {wording.percent(share)}" for name, share in result.context.items())
        lines.append(f"{result.label.say('Stress')}:  {wording.percent(result.stress)}")
        if wording.has_situations(result):
            lines.append(printable(f"Context: {', '.join(contexts)}"))
    if len(result.passages) > 1:
        each = (f"{n}: {wording.passage_stress(p)}" for n, p in enumerate(result.passages, 1))
        lines.append(f"Passages (choose with --passage): {', '.join(each)}")
    lines += [f"Note: {note}" for note in result.notes]
    for part in result.parts:
        if result.others:
            lines += ["", f"Passage {part.passage + 1}: {wording.percent(part.stress)}"]
            lines += [f"Note: {note}" for note in part.notes if part is not result]
        lines += _phrases(part, colour)
    return "\n".join([*lines, "", printable(wording.describe_settings(result)), NOTICE])


def _phrases(part: Result, colour: bool) -> Iterator[str]:
    for kind, found in wording.evidence(part).items():
        heading = f"{wording.title(part, kind)} ({wording.TERMS[kind]})"
        yield from ("", heading, _marked(part, kind, found, colour) if found.phrases else "  None.")
        for number, phrase in enumerate(found.phrases, 1):
            yield printable(
                f"  {number}. {part.label.name} {wording.percent(phrase.stress)}; "
                f"{wording.describe_context(phrase.context)}: {' '.join(phrase.text.split())}"
            )
    if wording.same_words(wording.evidence(part)):
        yield from ("", wording.SAME_WORDS)
    for kind, drivers in wording.driver_evidence(part).items():
        yield from ("", wording.title(part, kind), _marked(part, kind, drivers, colour))
        yield f"  {wording.counterfactual(drivers)}"


def _marked(part: Result, kind: str, found: Explanation | Drivers, colour: bool) -> str:
    opening, closing = BRACKETS[kind]
    if colour:
        opening, closing = COLOURS[kind] + opening, closing + RESET
    pieces = wording.marked(part.text, part.passages[part.passage], {kind: found})
    return "".join(
        opening + printable(text) + closing if kinds else printable(text)
        for text, kinds, _ in pieces
    ).strip()
