"""A post's result as HTML. Whatever a user or a model folder supplied is escaped here."""

from collections.abc import Callable, Mapping

from ...label import Label
from ...phrases.result import STRESSED, Drivers, Explanation, Passage, Result
from ..shared.escaping import escape
from ..shared.notice import NOTICE
from ..shared.style import STYLE
from ..signs import html as signs
from . import wording

Pick = Callable[[Result], Mapping[str, Explanation]]
"""Which of a passage's explanations to show."""


def highlighted(result: Result, shown: wording.Shown) -> str:
    """The passage, with these phrases marked in its own text."""
    passage = result.passages[result.passage]
    return _marked(result.text, passage, shown, result.label, muted=not result.stressed)


def whole_post(
    result: Result,
    pick: Callable[[Result], wording.Shown],
    remark: Callable[[Result], str] = lambda part: "",
) -> str:
    """Every passage in turn. One that was explained has its phrases marked, and its remark."""
    parts, pieces = {part.passage: part for part in result.parts}, []
    for index, passage in enumerate(result.passages):
        part = parts.get(index)
        said = [remark(part), *(() if part is result else part.notes)] if part else []
        if len(result.passages) > 1:
            score = f"{result.label.name} " * passage.readable + wording.passage_stress(passage)
            skipped = not part and passage.readable and passage.stress >= STRESSED
            said.insert(0, f"Passage {index + 1}: {score}{', not searched' * skipped}.")
        if line := " ".join(filter(None, said)):
            pieces.append(f'<p class="pl-passage">{escape(line)}</p>')
        pieces.append(
            highlighted(part, pick(part))
            if part
            else _marked(result.text, passage, {}, result.label)
        )
    return "".join(pieces)


def plain(result: Result) -> str:
    """The post with nothing marked."""
    return f'<div class="pl-card">{whole_post(result, lambda part: {})}</div>'


def side_by_side(result: Result, pick: Pick = wording.evidence) -> str:
    """A card for each explanation, each with the whole post."""

    def card(kind: str) -> str:
        post = whole_post(
            result,
            lambda part: {key: found for key, found in pick(part).items() if key == kind},
            _if_the_same(pick),
        )
        return _card(result, kind, pick, post)

    cards = "".join(map(card, _kinds(result, pick)))
    return f'<div class="pl-columns">{cards}</div>' if cards else plain(result)


def overlaid(result: Result, pick: Pick = wording.evidence) -> str:
    """The post once, with a legend, above a card of phrases for each explanation."""
    if not (kinds := _kinds(result, pick)):
        return plain(result)
    legend = (
        f"{_key('dependent')} (solid line) · {_key('independent')} (dotted line) · "
        '<mark class="pl-key pl-dependent pl-independent">Both</mark> (two lines)'
    )
    legend = result.label.say(legend if len(kinds) > 1 else _key(kinds[0]))
    cards = "".join(_card(result, kind, pick, "") for kind in kinds)
    return (
        f'<div class="pl-card" style="margin-bottom:1rem"><p class="pl-small">{legend}</p>'
        f'{whole_post(result, pick, _if_the_same(pick))}</div><div class="pl-columns">{cards}</div>'
    )


def drivers(result: Result) -> str:
    """The post with its drivers marked, and what the score is without them."""

    def remark(part: Result) -> str:
        if part.drivers and wording.driver_evidence(part):
            return wording.counterfactual(part.drivers)
        return "The text is too short or too dense to search." * part.stressed

    if not any(part.stressed for part in result.parts):
        return plain(result)
    return _driver_card(whole_post(result, wording.driver_evidence, remark))


def introduction(label: Label) -> str:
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
    return label.say(f'{lead}<div class="pl-columns">{cards}</div>')


def context_bars(context: Mapping[str, float], most: int | None = None) -> str:
    """Each context's probability, the likeliest first, or only the ``most`` likeliest."""
    if len(context) == 1:
        return '<p class="pl-small">This model was trained without situations.</p>'
    rows = (
        f'<span>{escape(name)}</span><span class="pl-bar"><span style="width:{share:.1%}"></span>'
        f"</span><span>{wording.percent(share)}</span>"
        for name, share in sorted(context.items(), key=lambda item: -item[1])[:most]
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
    parts.append(overlaid(result))
    if result.drivers and any(part.stressed for part in result.parts):
        parts.append(f'<div style="margin-top:1rem">{drivers(result)}</div>')
    parts.append(f'<p class="pl-small">{escape(wording.describe_settings(result))}</p>')
    return "".join(parts)


def notebook(result: Result) -> str:
    """The summary with its style."""
    return _in_notebook(summary(result))


def drivers_notebook(found: Drivers) -> str:
    """The passage that was searched, marked only if the model finds it stressed."""
    shown = {"drivers": found} if found.stressed and found.phrases else {}
    said = " ".join([*map(wording.counterfactual, shown.values()), *found.notes])
    text = _marked(found.text, found, shown, found.label)
    return _in_notebook(_driver_card(f'<p class="pl-passage">{escape(said)}</p>{text}'))


def _in_notebook(body: str) -> str:
    """The classes keep MathJax from reading dollars as formulas."""
    return (
        f'<div class="tex2jax_ignore mathjax_ignore">{STYLE}{body}'
        f'<p class="pl-small">{NOTICE}</p></div>'
    )


def _marked(
    text: str, passage: Passage | Drivers, shown: wording.Shown, label: Label, muted: bool = False
) -> str:
    pieces = []
    for piece, kinds in wording.segments(text, passage, shown):
        classes = " ".join(f"pl-{kind}" for kind in kinds)
        title = " and ".join(label.say(wording.TITLES[kind]).lower() for kind in kinds)
        mark = f'<mark class="{classes}" title="{escape(title)}">{escape(piece)}</mark>'
        pieces.append(mark if kinds else escape(piece))
    return f'<p class="pl-text{" pl-muted" * muted}" dir="auto">{"".join(pieces)}</p>'


def _kinds(result: Result, pick: Pick) -> list[str]:
    return list(dict.fromkeys(kind for part in result.parts for kind in pick(part)))


def _if_the_same(pick: Pick) -> Callable[[Result], str]:
    return lambda part: wording.SAME_WORDS * wording.same_words(pick(part))


def _key(kind: str) -> str:
    return f'<mark class="pl-key pl-{kind}">{wording.TITLES[kind]}</mark>'


def _driver_card(body: str) -> str:
    return (
        f'<section class="pl-card"><h2>{_key("drivers")}</h2>{body}<p class="pl-small" '
        'style="margin:0.6rem 0 0">The model read the shortened texts for these figures. They '
        "show what it relies on, not what troubles the writer most.</p></section>"
    )


def _card(result: Result, kind: str, pick: Pick, post: str) -> str:
    label = result.label
    phrases = [p for part in result.parts if kind in pick(part) for p in pick(part)[kind].phrases]
    about = wording.subjects(phrases) if kind == "dependent" else []
    subjects = f" · about <strong>{escape(', '.join(about))}</strong>" if about else ""
    calm = sum(phrase.stress for phrase in phrases) < STRESSED * len(phrases)
    weak = " · read alone, these phrases score as not stressed" * calm
    rows = "".join(
        f"<tr><td dir='auto'>{escape(phrase.text)}</td><td>{wording.percent(phrase.stress)}</td>"
        f"<td>{escape(wording.describe_context(phrase.context))}</td></tr>"
        for phrase in phrases
    )
    return (
        f'<section class="pl-card"><h2>{label.say(_key(kind))}</h2>'
        f'<p class="pl-small">{wording.TERMS[kind].capitalize()}{subjects}{label.say(weak)}</p>'
        f"{post}"
        '<table class="pl-table"><tr><th scope="col">Phrase, read alone</th>'
        f'<th scope="col">{label.say("Stress")}</th><th scope="col">Situation</th></tr>'
        f"{rows}</table></section>"
    )
