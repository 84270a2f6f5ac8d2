"""The words for a ranking, which the page, the terminal and reports share."""

from collections.abc import Iterator
from datetime import datetime
from enum import Enum, auto

from ...ranking.result import RankedPost, Ranking
from ...wording import count_text, date_text

RAISES, DOES_NOT_RAISE = "Raises the score", "Does not raise the score"
UNREAD = "could not be read"
QUOTED = "Quoted from someone else, and not scored"


class Emphasis(Enum):
    PLAIN = auto()
    MARK = auto()
    QUOTATION = auto()


def score_text(score: float) -> str:
    """Scores are decimals and weights are percentages, so that neither is taken for the other."""
    return "<0.01" if score < 0.005 else ">0.99" if score >= 0.995 else f"{score:.2f}"


def score_of(ranking: Ranking) -> str:
    """A history that could not be read shows no figure, which would pass for a low one."""
    return score_text(ranking.score) if ranking.readable else UNREAD


def headline(ranking: Ranking) -> str:
    """Such as: Ann: score 0.42."""
    return f"{ranking.person}: {'score ' * ranking.readable}{score_of(ranking)}"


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
    dates = sorted((post.date for post in ranking.posts if post.date), key=datetime.toordinal)
    ends = dict.fromkeys(date_text(date) for date in dates[:1] + dates[-1:])
    unread = f" ({ranking.unread:,} {UNREAD})" if ranking.unread else ""
    return ", ".join(filter(None, [count_text(len(ranking.posts)) + unread, " to ".join(ends)]))


def pieces(post: RankedPost) -> Iterator[tuple[str, Emphasis]]:
    """The whole text in order, and what each piece is."""
    place = 0
    kinds = dict.fromkeys(post.marks, Emphasis.MARK)
    kinds |= dict.fromkeys(post.quotations, Emphasis.QUOTATION)
    for (start, end), kind in sorted(kinds.items()):
        yield post.text[place:start], Emphasis.PLAIN
        yield post.text[start:end], kind
        place = end
    yield post.text[place:], Emphasis.PLAIN
