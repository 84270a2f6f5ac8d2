"""A post's result as HTML. Whatever a user or a model folder supplied is escaped here."""

from collections.abc import Mapping

from ...label import Label
from ...phrases.result import STRESSED, Explanation, Result
from ..shared.escaping import escape
from ..shared.notice import NOTICE
from ..shared.style import STYLE
from ..signs import html as signs
from . import wording


def highlighted(result: Result, shown: Mapping[str, Explanation]) -> str:
    """The passage, with these explanations marked in its own text."""
    pieces = []
    for piece, kinds in wording.segments(result, shown):
        classes = " ".join(f"pl-{kind}" for kind in kinds)
        title = " and ".join(wording.title(result, kind).lower() for kind in kinds)
        mark = f'<mark class="{classes}" title="{title}">{escape(piece)}</mark>'
        pieces.append(mark if kinds else escape(piece))
    muted = "" if result.stressed else " pl-muted"
    return f'<p class="pl-text{muted}" dir="auto">{"".join(pieces)}</p>'


def side_by_side(result: Result, shown: Mapping[str, Explanation]) -> str:
    """A card for each explanation, each with the whole passage."""
    cards = (
        _card(result.label, kind, found, highlighted(result, {kind: found}))
        for kind, found in shown.items()
    )
    return f'<div class="pl-columns">{"".join(cards)}</div>'


def overlaid(result: Result, shown: Mapping[str, Explanation]) -> str:
    """The passage once, with a legend, above a card of phrases for each explanation."""
    legend = (
        f"{_key('dependent')} (solid line) · {_key('independent')} (dotted line) · "
        '<mark class="pl-key pl-dependent pl-independent">Both</mark> (two lines)'
    )
    legend = result.label.say(legend if len(shown) > 1 else "".join(map(_key, shown)))
    cards = "".join(_card(result.label, kind, found, "") for kind, found in shown.items())
    return (
        f'<div class="pl-card" style="margin-bottom:1rem"><p class="pl-small">{legend}</p>'
        f'{highlighted(result, shown)}</div><div class="pl-columns">{cards}</div>'
    )


def introduction() -> str:
    """What the two explanations are, for a reader who has not seen one yet."""
    meanings = {
        "dependent": "Stressed phrases that give away what is going on in the person's life, such "
        "as “I am two weeks behind on rent”.",
        "independent": "Stressed phrases that could have been written in any situation, such as "
        "“I don't know what to do anymore”.",
    }
    cards = "".join(
        f'<section class="pl-card"><h2>{_key(kind)}</h2>'
        f'<p class="pl-small">{wording.TERMS[kind].capitalize()}</p>{meaning}</section>'
        for kind, meaning in meanings.items()
    )
    lead = "<p>Paste a post and press Explain. Two sets of phrases will be marked in it:</p>"
    return f'{lead}<div class="pl-columns">{cards}</div>'


def context_bars(context: Mapping[str, float]) -> str:
    """Each context's probability, the likeliest first."""
    if len(context) == 1:
        return '<p class="pl-small">This model was trained without situations.</p>'
    rows = (
        f'<span>{escape(name)}</span><span class="pl-bar"><span style="width:{share:.1%}"></span>'
        f"</span><span>{wording.percent(share)}</span>"
        for name, share in sorted(context.items(), key=lambda item: -item[1])
    )
    return f'<div class="pl-bars">{"".join(rows)}</div>'


def summary(result: Result) -> str:
    """The whole result: signs, scores, notes, highlights and settings."""
    parts = [signs.read_first(result.signs), signs.the_rest(result.signs)]
    if result.readable:
        parts.append(
            f"<p><strong>{result.label.say('Stress')} score: "
            f"{wording.percent(result.stress)}.</strong> "
            f"{wording.label_meaning(result)}</p>"
            f'<div style="max-width:26rem;margin-bottom:1rem">{context_bars(result.context)}</div>'
        )
    parts += [f"<p>{escape(note)}</p>" for note in result.notes]
    shown = wording.evidence(result)
    parts.append(overlaid(result, shown) if shown else highlighted(result, {}))
    parts.append(f'<p class="pl-small">{escape(wording.describe_settings(result))}</p>')
    return "".join(parts)


def notebook(result: Result) -> str:
    """The summary with its style. The classes keep MathJax from reading dollars as formulas."""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{STYLE}{summary(result)}'
        f'<p class="pl-small">{NOTICE}</p></div>'
    )


def _key(kind: str) -> str:
    return f'<mark class="pl-key pl-{kind}">{wording.TITLES[kind]}</mark>'


def _card(label: Label, kind: str, found: Explanation, passage: str) -> str:
    about = wording.subjects(found) if kind == "dependent" else []
    subjects = f" · about <strong>{escape(', '.join(about))}</strong>" if about else ""
    weak = "" if found.stress >= STRESSED else " · read alone, these phrases score as not stressed"
    rows = "".join(
        f"<tr><td dir='auto'>{escape(phrase.text)}</td><td>{wording.percent(phrase.stress)}</td>"
        f"<td>{escape(wording.describe_context(phrase.context))}</td></tr>"
        for phrase in found.phrases
    )
    return (
        f'<section class="pl-card"><h2>{label.say(_key(kind))}</h2>'
        f'<p class="pl-small">{wording.TERMS[kind].capitalize()}{subjects}{label.say(weak)}</p>'
        f"{passage}"
        '<table class="pl-table"><tr><th scope="col">Phrase, read alone</th>'
        f'<th scope="col">{label.say("Stress")}</th><th scope="col">Situation</th></tr>'
        f"{rows}</table></section>"
    )
