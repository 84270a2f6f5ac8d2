"""The words for a ranking, which the page, the terminal and reports share."""

from collections.abc import Iterator
from datetime import datetime

from ...ranking.result import RankedPost, Ranking


def score_text(score: float) -> str:
    """Scores are decimals and weights are percentages, so that neither is taken for the other."""
    return "<0.01" if score < 0.005 else ">0.99" if score >= 0.995 else f"{score:.2f}"


def share_text(weight: float) -> str:
    return "<1%" if weight < 0.005 else ">99%" if 0.995 <= weight < 1 else f"{weight:.0%}"


def date_text(date: datetime | None) -> str:
    return f"{date.day} {date:%b %Y}" if date else "undated"


def count_text(posts: int) -> str:
    return f"{posts:,} {'post' if posts == 1 else 'posts'}"


def direction(post: RankedPost) -> str:
    """Whether the post is evidence for or against what the model looks for."""
    return "Points towards" if post.logit > 0 else "Points away"


def basis(post: RankedPost) -> list[str]:
    """The post's part in the score. An only post has all the weight, which says nothing."""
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
    return ", ".join(filter(None, [count_text(len(ranking.posts)), " to ".join(ends)]))


def pieces(post: RankedPost) -> Iterator[tuple[str, bool]]:
    """The whole text in order, and whether each piece is key words. Neighbours are joined."""
    runs: list[list[int]] = []
    for start, end in post.key_words:
        if runs and post.text[runs[-1][1] : start] == " ":
            runs[-1][1] = end
        else:
            runs.append([start, end])
    place = 0
    for start, end in runs:
        yield post.text[place:start], False
        yield post.text[start:end], True
        place = end
    yield post.text[place:], False
