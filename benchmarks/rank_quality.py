"""The shipped rankers on held-out posts: python -m benchmarks.rank_quality DATA [PEOPLE.json]

The stored evidence has the papers' experiments. This asks plainer questions. Are four planted forum
posts found among 120? Does a well person's score grow with their posts? Are single posts told
apart? PEOPLE.json lists invented people, each with a ranker, posts, and whether it "has" a trouble.
"""

import json
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from phraselens.core.arrays import sigmoid
from phraselens.core.ranking.load import load_ranker
from phraselens.core.ranking.pooling import pooled_logit
from phraselens.core.ranking.result import RankerReading
from phraselens.core.ranking.tokens import scanning_once
from phraselens.core.training.recipes import composed, corpus, histories, ranker_posts
from phraselens.core.training.recipes.corpus import TEST
from phraselens.core.training.recipes.data import RMHD, read

PEOPLE, POSTS, PLANTED = 300, 120, 4
SIZES = (20, POSTS, 350, 1000)
DRAWN, WRITERS = 100, 3
"""How many whole posts are taken from a forum, and how many real writers of 1,000 messages."""


class Scorer:
    def __init__(self, name: str) -> None:
        self.ranker = load_ranker(name)
        self.found: dict[str, RankerReading] = {}

    def read(self, texts: list[str]) -> list[RankerReading]:
        if new := [text for text in texts if text not in self.found]:
            self.found.update(zip(new, self.ranker.read(new), strict=True))
        return [self.found[text] for text in texts]

    def score(self, history: list[str]) -> float:
        outputs = np.array([(post.attention, post.logit) for post in self.read(history)])
        return float(sigmoid(self.ranker.bias + pooled_logit(*outputs.T)))

    def auc(self, low: list[str], high: list[str]) -> float:
        """Of single posts, by their attention, which gives the same order as their logits."""
        return auc(*([post.attention for post in self.read(texts)] for texts in (low, high)))


def auc(low: list[float], high: list[float]) -> float:
    return float(roc_auc_score([0] * len(low) + [1] * len(high), low + high))


def whole_posts(data: Path, source: str, forum: str = "") -> list[str]:
    """Held-out posts as they were written, whatever their labels."""
    rows, posts = corpus.held_out_rows(data, source, TEST), corpus.real_posts(data, source)
    if forum:
        forums = read(data, RMHD).subreddit
        rows = [row for row in rows if forums[row] == forum]
    return [posts[row].text for row in np.random.default_rng(0).permutation(rows)[:DRAWN]]


def plant(model: Scorer, title: str, posts: ranker_posts.Pools, forum: list[str]) -> None:
    rng = np.random.default_rng(0)
    well, troubled, first = [], [], []
    for _ in range(PEOPLE):
        history = composed.ordinary(posts, POSTS, rng)
        planted = [forum[n] for n in rng.permutation(len(forum))[:PLANTED]]
        well.append(model.score(history))
        troubled.append(model.score(history + planted))
        top = sorted(history + planted, key=lambda text: -model.found[text].attention)[:5]
        first += [text in top for text in planted]
    print(
        f"  Planted among {title}: AUC {auc(well, troubled):.3f}; "
        f"{np.mean(np.array(troubled) >= 0.5):.0%} reach 0.5; median without "
        f"{np.median(well):.3f}; {np.mean(first):.0%} in the top five."
    )


def grow(model: Scorer, title: str, people: list[list[str]]) -> None:
    """Each person is scored on more and more of the same posts, in a random order."""
    rng = np.random.default_rng(0)
    shuffled = [[posts[n] for n in rng.permutation(len(posts))] for posts in people]
    scores = np.array([[model.score(posts[:size]) for posts in shuffled] for size in SIZES])
    print(
        f"  None planted, {title}: median {' / '.join(f'{x:.3f}' for x in np.median(scores, 1))}; "
        f"{' / '.join(f'{x:.0%}' for x in (scores >= 0.5).mean(1))} reach 0.5."
    )


def histories_of(model: Scorer, data: Path, subject: str, forum: list[str]) -> None:
    mixed, rng = ranker_posts.pools(data, subject, TEST), np.random.default_rng(0)
    named = zip(ranker_posts.DRAWN[TEST], mixed.sources, strict=True)
    everyday = replace(mixed, sources=[x for name, x in named if name.startswith("everyday/")])
    writers = ranker_posts.writers(data, ranker_posts.WRITERS[TEST][0], WRITERS, SIZES[-1])
    model.read([text for texts in (*mixed.sources, *mixed.writers, *writers) for text in texts])
    for title, posts in ("everyday posts", everyday), ("diet and mental-health posts too", mixed):
        plant(model, title, posts, forum)
        grow(model, title, [composed.ordinary(posts, SIZES[-1], rng) for _ in range(PEOPLE)])
    grow(model, "real writers", writers * (PEOPLE // WRITERS))


def eating(model: Scorer, data: Path) -> None:
    forum = whole_posts(data, "ed-forums") + whole_posts(data, "rmhd", "EDAnonymous")
    histories_of(model, data, ranker_posts.EATING, forum)
    diet = whole_posts(data, "diet")
    print(f"  {len(forum)} forum posts against {len(diet)} on diets: {model.auc(diet, forum):.3f}")
    tweets = dict(post for _, post in ranker_posts.labelled(data, "eating-test-tweets.tsv"))
    others, own = ([text for text in tweets if tweets[text] == label] for label in (0, 1))
    print(f"  {len(own)} tweets against {len(others)} others: {model.auc(others, own):.3f}")


def suicide(model: Scorer, data: Path) -> None:
    histories_of(model, data, "suicide", whole_posts(data, "distress/suicidewatch-kaggle"))
    users: defaultdict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for user, _, text, label in histories.cssrs_rows(data):
        if label is not None and corpus.by_user(text, user).part == TEST:
            users[user][label].append(text)
    each = [model.auc(*posts) for posts in users.values() if all(posts)]
    print(f"  Agreement with the C-SSRS post labels of {len(each)} users: {np.mean(each):.3f}")


def main(data: Path, invented: Path | None = None) -> None:
    people = json.loads(invented.read_bytes()) if invented else []
    for name, measure in ("eating-disorder", eating), ("suicide-risk", suicide):
        print(f"{name}, with scores at {' / '.join(map(str, SIZES))} posts")
        measure(model := Scorer(name), data)
        if own := [person for person in people if person["ranker"] == name]:
            low, high = ([model.score(p["posts"]) for p in own if p["has"] == x] for x in (0, 1))
            print(f"  Invented people: AUC {auc(low, high):.2f};", np.round([*low, *high], 2))


if __name__ == "__main__":
    with scanning_once():
        main(*map(Path, sys.argv[1:3]))
