"""The shipped rankers on held-out posts: python -m benchmarks.rank_quality DATA

The stored evidence has the papers' experiments. This asks three plainer questions: are four planted
posts found among 120, does a well person's score grow with their posts, and are single posts told
from those of a diet forum?
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from phraselens.core.arrays import sigmoid
from phraselens.core.ranking.load import load_ranker
from phraselens.core.ranking.pooling import pooled_logit
from phraselens.core.training.recipes import composed, ranker_posts
from phraselens.core.training.recipes.corpus import TEST

PEOPLE, POSTS, PLANTED = 300, 120, 4


def auc(low: list[float], high: list[float]) -> float:
    return float(roc_auc_score([0] * len(low) + [1] * len(high), low + high))


def measure(data: Path, name: str, subject: str) -> None:
    ranker, posts = load_ranker(name), ranker_posts.pools(data, subject, TEST)
    texts = [text for part in (*posts.sources, *posts.writers, posts.planted) for text in part]
    found = dict(zip(texts, ranker.read(texts), strict=True))
    rng = np.random.default_rng(0)

    def score(history: list[str]) -> float:
        outputs = np.array([(found[text].attention, found[text].logit) for text in history])
        return float(sigmoid(ranker.bias + pooled_logit(*outputs.T)))

    well, troubled, first = [], [], []
    for _ in range(PEOPLE):
        history = composed.ordinary(posts, POSTS, rng)
        planted = [posts.planted[n] for n in rng.permutation(len(posts.planted))[:PLANTED]]
        top = sorted(history + planted, key=lambda text: -found[text].attention)[:5]
        well.append(score(history))
        troubled.append(score(history + planted))
        first += [text in top for text in planted]
    print(
        f"{name}: AUC {auc(well, troubled):.3f}; {np.mean(np.array(troubled) >= 0.5):.0%} with "
        f"planted posts reach 0.5; {np.mean(first):.0%} of those posts are in the top five."
    )
    for size in (20, POSTS, 350, 1000):
        scores = np.array([score(composed.ordinary(posts, size, rng)) for _ in range(PEOPLE)])
        alarms = np.mean(scores >= 0.5)
        print(f"  None planted in {size}: median {np.median(scores):.3f}, {alarms:.0%} reach 0.5.")
    diet = posts.sources[list(ranker_posts.DRAWN[TEST]).index("diet")]
    alone = auc(*([found[text].logit for text in part] for part in (diet, posts.planted)))
    print(f"  A planted post against a diet post: AUC {alone:.3f}.")


if __name__ == "__main__":
    measure(Path(sys.argv[1]), "eating-disorder", ranker_posts.EATING)
    measure(Path(sys.argv[1]), "suicide-risk", "suicide")
