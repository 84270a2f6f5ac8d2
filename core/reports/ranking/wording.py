"""The words for a ranking, which the page, the terminal and reports share."""

from collections.abc import Iterator
from datetime import datetime
from enum import Enum, auto

from ...ranking.result import RankedPost, Ranking
from ...wording import count_text as count_text
from ...wording import date_text as date_text

COUNTED, NOT_COUNTED = "Counted by the model", "Not counted by the model"
UNREAD = "could not be read"
QUOTED = "Quoted from someone else, and not scored"


class Piece(Enum):
    PLAIN = auto()
    KEY_WORDS = auto()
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


def direction(post: RankedPost) -> str:
    """What the model did with the post. That it did not count one says nothing of the writer."""
    if not post.readable:
        return UNREAD.capitalize()
    return COUNTED if post.logit > 0 else NOT_COUNTED


def basis(post: RankedPost) -> list[str]:
    """The post's part in the score. An only post has all the weight, which says nothing."""
    if not post.readable:
        return ["the model knows too few of the writer's words"]
    if post.score_without is None:
        return ["the only post, so there is nothing to weigh it against"]
    return [
        f"{share_text(post.weight)} of the attention",
        f"contribution {post.contribution:+.2f}".replace("-", "−"),
        f"score without it {score_text(post.score_without)}",
    ]


def period(ranking: Ranking) -> str:
    """Such as: 24 posts, 12 Jan 2025 to 19 Jul 2025."""
    dates = sorted((post.date for post in ranking.posts if post.date), key=datetime.toordinal)
    ends = dict.fromkeys(date_text(date) for date in dates[:1] + dates[-1:])
    unread = f" ({ranking.unread:,} {UNREAD})" if ranking.unread else ""
    return ", ".join(filter(None, [count_text(len(ranking.posts)) + unread, " to ".join(ends)]))


def pieces(post: RankedPost) -> Iterator[tuple[str, Piece]]:
    """The whole text in order, and what each piece is. Neighbouring key words are joined."""
    runs: list[tuple[int, int]] = []
    for start, end in post.key_words:
        if runs and post.text[runs[-1][1] : start] == " ":
            runs[-1] = runs[-1][0], end
        else:
            runs.append((start, end))
    place = 0
    kinds = dict.fromkeys(runs, Piece.KEY_WORDS)
    kinds |= dict.fromkeys(post.quotations, Piece.QUOTATION)
    for (start, end), kind in sorted(kinds.items()):
        yield post.text[place:start], Piece.PLAIN
        yield post.text[start:end], kind
        place = end
    yield post.text[place:], Piece.PLAIN
