"""A post's result as terminal text."""

from ...phrases.result import Result
from ..shared.notice import NOTICE
from ..shared.terminal import printable
from ..signs import terminal as signs
from . import wording

# Brackets as well as colour, so that the marks survive a pipe and colour-blindness.
BRACKETS = {"dependent": ("[", "]"), "independent": ("{", "}")}
COLOURS = {"dependent": "\x1b[30;43m", "independent": "\x1b[30;46m"}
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
    for kind, found in wording.evidence(result).items():
        opening, closing = BRACKETS[kind]
        if colour:
            opening, closing = COLOURS[kind] + opening, closing + RESET
        marked = (
            opening + printable(piece) + closing if kinds else printable(piece)
            for piece, kinds in wording.segments(result, {kind: found})
        )
        heading = f"{wording.title(result, kind)} ({wording.TERMS[kind]})"
        lines += ["", heading, "".join(marked).strip()]
        lines += [
            printable(
                f"  {number}. {result.label.name} {wording.percent(phrase.stress)}; "
                f"{wording.describe_context(phrase.context)}: {' '.join(phrase.text.split())}"
            )
            for number, phrase in enumerate(found.phrases, 1)
        ]
    return "\n".join([*lines, "", printable(wording.describe_settings(result)), NOTICE])
