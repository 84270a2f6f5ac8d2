"""The words for a ranking that the page and reports share, and the whole of it for a terminal."""

from collections.abc import Collection, Iterator
from textwrap import indent

from ...histories.report import skips
from ...ranking.result import RankedPost, Ranking
from ...ranking.what_if import top_scores
from ...wording import count_text, date_text, span_text
from ..shared.escaping import printable
from ..shared.pieces import Piece, pieces

RAISES, DOES_NOT_RAISE = "Raises the score", "Does not raise the score"
UNREAD = "could not be read"
QUOTED = "Quoted from someone else, and not scored"
_FORMS = {"quotation": f"({QUOTED}:)\n{{}}", "mark": "[{}]"}


def score_text(score: float) -> str:
    """Scores are decimals and weights are percentages, so that neither is taken for the other."""
    return "<0.01" if score < 0.005 else ">0.99" if score >= 0.995 else f"{score:.2f}"


def score_of(ranking: Ranking) -> str:
    """A history that could not be read shows no figure, which would pass for a low one."""
    return score_text(ranking.score) if ranking.readable else UNREAD


def share_text(weight: float) -> str:
    return "<1%" if weight < 0.005 else ">99%" if 0.995 <= weight < 1 else f"{weight:.0%}"


def attention_text(post: RankedPost) -> str:
    return f"{share_text(post.weight)} of the attention"


def direction(post: RankedPost) -> str:
    """Whether the post's contribution is above zero. If not, that says nothing of the writer."""
    if not post.readable:
        return UNREAD.capitalize()
    return RAISES if post.logit > 0 else DOES_NOT_RAISE


def basis(post: RankedPost) -> list[str]:
    """The post's part in the score. An only post has all the weight, which says nothing."""
    if not post.readable:
        return ["the model knows too few of the writer's words"]
    if post.score_without is None:
        return ["the only post, so there is nothing to weigh it against"]
    return [
        attention_text(post),
        f"contribution {post.contribution:+.2f}".replace("-", "−") + " to the log-odds",
        f"score without it {score_text(post.score_without)}",
    ]


def period(ranking: Ranking) -> str:
    """Such as: 24 posts, 12 Jan 2025 to 19 Jul 2025."""
    unread = f" ({ranking.unread:,} {UNREAD})" if ranking.unread else ""
    return count_text(len(ranking.posts)) + unread + span_text(post.date for post in ranking.posts)


def based_on(whole: Ranking, left_out: Collection[int]) -> str:
    """What the score rests on, and what it would be with nothing left out."""
    if not left_out:
        return f"Based on {period(whole)}; {skips(whole.skipped)}."
    return (
        f"Of {period(whole)}, the clinician left out {len(left_out):,}; {skips(whole.skipped)}. "
        f"With every post, the score {'is ' * whole.readable}{score_of(whole)}."
    )


def describe_settings(ranking: Ranking) -> str:
    settings = ", ".join(f"{name}: {value}" for name, value in vars(ranking.settings).items())
    return f"Model {ranking.model} ({ranking.checksum}); {settings}."


def places(whole: Ranking) -> dict[int, int]:
    """Each post's number, by its index. It keeps that number when others are left out."""
    return {post.index: place for place, post in enumerate(whole.posts, 1)}


def marked(post: RankedPost) -> Iterator[Piece]:
    """The whole text, with what it quotes and the sentences that raise the score."""
    return pieces(post.text, {"quotation": post.quotations, "mark": post.marks})


def ranking_text(ranking: Ranking, top: int) -> str:
    """The score, then the top posts in full, with the marked sentences in [brackets]."""
    score = "score " * ranking.readable + score_of(ranking)
    about = f"{ranking.model}; {period(ranking)}; {skips(ranking.skipped)}"
    lines = [f"{' '.join(ranking.person.split())}: {score} ({about})", ranking.meaning]
    if ranking.readable and top < len(ranking.posts):
        attention, mean = (score_text(scores[top - 1]) for scores in top_scores(ranking))
        lines.append(f"From the top {top:,} alone: {attention}, or {mean} with mean pooling.")
    for place, post in enumerate(ranking.posts[:top], 1):
        text = "".join(
            _FORMS[p.kinds[0]].format(p.text) if p.kinds else p.text for p in marked(post)
        )
        heading = f"{place}. Post {post.index + 1}, {date_text(post.date)}. {direction(post)}"
        figures = f": {', '.join(basis(post))}" if ranking.readable else ""
        lines += ["", heading + figures, indent(printable(text), "   | ")]
    return printable("\n".join(lines))
