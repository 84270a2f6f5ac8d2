"""What each part of the tree search adds, and when the exact solver is the better choice.

Usage: python benchmarks/ablation.py

Every search gets the same span scores, from mnb with ``words``. Only the search is timed.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

import numpy as np
from dreaddit import papers_posts

import phraselens as pl
from phraselens.core.phrases import exact, mcts
from phraselens.core.phrases.moves import Moves, Position
from phraselens.core.phrases.passage_search import PassageSearch
from phraselens.core.phrases.space import Space
from phraselens.core.text.words import find_words

ALPHA = 10
Problem = tuple[Space, np.ndarray]


class Unordered(Moves):
    """Legal moves in a random order. The last phrase is still the best that fits."""

    def __init__(self, space: Space, rewards: np.ndarray, seed: int, most_tries: int) -> None:
        super().__init__(space, rewards, seed, len(rewards))

    def draw(self, position: Position) -> list[int]:
        return self._rng.permutation(super().draw(position)).tolist()


def tree(space: Space, rewards: np.ndarray, **replaced: object) -> tuple:
    with patch.dict(vars(mcts), replaced):
        return mcts.search(space, rewards, 0, mcts.ROLLOUTS)


def problems(posts: list[str], max_phrases: int = 3) -> list[Problem]:
    """The dependent and the independent explanation of each post."""
    found, model = [], pl.load_model("mnb")
    for post in posts:
        words = find_words(post)
        space = Space(words, pl.Constraints(max_phrases=max_phrases, boundaries="words"))
        scores = PassageSearch(post, words, model).scores
        scores.fill(*space.spans)
        assert space.phrase_counts  # also fills the tables that a page has before any search
        found += [(space, scores.rewards(*space.spans, weight)) for weight in (-ALPHA, ALPHA)]
    return found


def run(search: Callable, cases: list[Problem]) -> tuple[np.ndarray, float]:
    """Each case's reward, and the mean CPU milliseconds."""
    started = time.process_time()
    states = [search(*case) for case in cases]
    spent = 1000 * (time.process_time() - started) / len(cases)
    reached = [
        np.mean([rewards[(space.spans[0] == a) & (space.spans[1] == b)] for a, b in state])
        for (space, rewards), state in zip(cases, states, strict=True)
    ]
    return np.array(reached), spent


def compare(title: str, cases: list[Problem], searches: dict[str, Callable]) -> None:
    best, spent = run(exact.solve, cases)
    print(f"{title}, {len(cases)} searches\n  exact: {spent:.1f} ms")
    for name, search in searches.items():
        reached, spent = run(search, cases)
        optimal, short = np.mean(best - reached < 1e-9), np.mean(best - reached)
        print(f"  {name}: optimal on {optimal:.1%}, {short:.3f} short, {spent:.1f} ms")


if __name__ == "__main__":
    posts, rng = papers_posts(), random.Random(0)
    ablations = {
        "mcts": tree,
        "random children": partial(tree, _select=lambda options: rng.randrange(len(options))),
        "no prior": partial(tree, Moves=Unordered),
    }
    compare("The paper's posts", problems(posts), ablations)
    words = " ".join(posts).split()
    longest = [" ".join(words[start : start + 320]) for start in range(0, 6400, 320)]
    compare("320 words", problems(longest), {"mcts": tree})
    compare("320 words, 20 phrases", problems(longest, 20), {"mcts": tree})
