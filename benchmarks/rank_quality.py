"""What `phraselens evaluate attention` does not measure of the shipped rankers, and baselines.

    python benchmarks/rank_quality.py WORK [PART ...]

WORK is what `phraselens rebuild tables DATA --work WORK` wrote.
"""

import argparse
import json
import random
import re
import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from dreaddit import SHARED
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import Pipeline, make_pipeline

from phraselens.core.evaluation.ranking.deletion import deletion
from phraselens.core.evaluation.ranking.held_out import cross_validated, people_of, recipe_of
from phraselens.core.evaluation.ranking.paper import agreement
from phraselens.core.evaluation.ranking.person import Person
from phraselens.core.histories.history import History
from phraselens.core.histories.read import read_histories
from phraselens.core.ranking.load import load_ranker
from phraselens.core.reading.rank import rank
from phraselens.core.signs.concepts import PAST, PRESENT
from phraselens.core.training.rankers.cohort import Cohort, gather
from phraselens.core.training.rankers.train import trainer_for
from phraselens.core.training.recipes import corpus, sign_data
from phraselens.core.training.recipes.composed import TARGET_FORUMS, cut
from phraselens.core.training.recipes.ranker_lines import EATING
from phraselens.core.training.signs.written import CHECKING

Case = tuple[bool, list[str]]
"""Whether the writer has the trouble, and their posts."""

TRAINED_ON = {
    "eating-disorder": [*(f"eating-train-{forum}" for forum in TARGET_FORUMS), "eating-background"],
    "suicide-risk": ["cssrs", "suicide-background"],
}
TWEET_WORDS = 25
CONCEPTS = {"eating-disorder": EATING, "suicide-risk": ("suicide",)}
SWAPS = {"she": "he", "her": "his", "herself": "himself"}
SWAPS |= {masculine: feminine for feminine, masculine in SWAPS.items()} | {"him": "her"}


def tfidf() -> Pipeline:
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    return make_pipeline(words, LogisticRegression(C=10, max_iter=1000))


def report(name: str, people: Sequence[Person], scores: Sequence[float] = ()) -> None:
    auc = roc_auc_score([p.label for p in people], scores or [p.score for p in people])
    found = agreement(people)
    order = f"agreement {found.attention.auc:.3f}, first {found.attention.first:.1%}"
    print(f"  {name}: AUC {auc:.3f} of {len(people)}; {order} of {found.people}", flush=True)


def by_post(name: str, cohort: Cohort, numbers: np.ndarray, scores: np.ndarray) -> None:
    """A person's score is that of their highest post."""
    people = people_of(cohort, numbers, np.column_stack([scores, scores]))
    report(name, people, [person.logits.max() for person in people])


def lengths(cohort: Cohort) -> np.ndarray:
    return np.array([len(text.split()) for text in cohort.texts])


def forums(work: Path) -> None:
    """Composed histories of 20 posts. Each forum is tested by a model trained without it."""
    ranker, count = load_ranker("eating-disorder"), len(TARGET_FORUMS)
    names = [f"eating-{side}-{forum}" for side in ("train", "test") for forum in TARGET_FORUMS]
    parts = [read_histories(work / name) for name in (*names, "eating-test")]
    cohort = gather(parts, read_histories(work / "eating-background"))
    trainer = trainer_for(
        ranker.encoder, cohort, recipe_of(ranker, cohort), ranker.sign_head, ranker.spelling
    )

    def baseline(folds: Sequence[np.ndarray], test: np.ndarray) -> None:
        people = np.concatenate([*folds, cohort.background])
        rows = np.unique(np.concatenate([cohort.members[person] for person in people]))
        model = tfidf().fit([cohort.texts[row] for row in rows], cohort.post_labels[rows])
        by_post("TF-IDF", cohort, test, model.decision_function(cohort.texts))

    print("All three forums")
    by_post("longest post first", cohort, cohort.parts[-1], lengths(cohort))
    baseline(cohort.parts[:count], cohort.parts[-1])
    for number, forum in enumerate(TARGET_FORUMS):
        print(f"r/{forum}, held out")
        folds = [part for other, part in enumerate(cohort.parts[:count]) if other != number]
        test = cohort.parts[count + number]
        baseline(folds, test)
        report("the recipe", people_of(cohort, test, trainer.outputs(trainer.fit(folds))))


def cssrs(work: Path) -> None:
    """The 500 C-SSRS users in five folds."""
    ranker, users = load_ranker("suicide-risk"), read_histories(work / "cssrs")
    cohort = gather([users], read_histories(work / "suicide-background"))
    by_post("longest post first", cohort, cohort.people, lengths(cohort))
    whole = np.array([" ".join(cohort.texts[i] for i in posts) for posts in cohort.members], object)
    counted, scores, tests = [], [], cohort.folds(cohort.people, 5, seed=0)
    for test in tests:
        train = np.setdiff1d(cohort.people, test)
        model = tfidf().fit(whole[train], cohort.labels[train])
        posts = model.decision_function(cohort.texts)
        counted += people_of(cohort, test, np.column_stack([posts, posts]))
        scores += model.decision_function(whole[test]).tolist()
    report("TF-IDF", counted, scores)
    people = cross_validated(ranker, recipe_of(ranker, cohort), cohort, 5)
    report("the recipe", people)
    parts = [corpus.by_user("", users[number].person).part for number in np.concatenate(tests)]
    kept_out = {
        "was not trained on": (corpus.TUNING, corpus.TEST),
        "never saw": (corpus.TEST,),
    }
    for name, among in kept_out.items():
        chosen = [number for number, part in enumerate(parts) if part in among]
        print(f"Users whom the sign reader {name}")
        report("TF-IDF", [counted[n] for n in chosen], [scores[n] for n in chosen])
        report("the recipe", [people[n] for n in chosen])


def score(name: str, posts: Sequence[str]) -> float:
    return rank(History.from_texts(posts), name).score


def separation(work: Path, name: str, what: str, cases: Sequence[Case]) -> None:
    """The control is TF-IDF, trained on the posts that the ranker was trained on."""
    labels, control = [has for has, _ in cases], control_for(work, name)
    ours = roc_auc_score(labels, [score(name, posts) for _, posts in cases])
    theirs = roc_auc_score(labels, [control.decision_function(posts).max() for _, posts in cases])
    print(f"  {name}: {len(cases)} {what}, AUC {ours:.3f} (TF-IDF {theirs:.3f})", flush=True)


@cache
def control_for(work: Path, name: str) -> Pipeline:
    cohort = gather([read_histories(work / part) for part in TRAINED_ON[name]])
    known = np.flatnonzero(~np.isnan(cohort.post_labels))
    return tfidf().fit([cohort.texts[row] for row in known], cohort.post_labels[known])


def invented(work: Path) -> None:
    """Invented people, each among 20 everyday comments: the trouble above its look-alikes."""
    everyday = [p.text for h in read_histories(work / "everyday-test") for p in h.posts]
    comments, rng = sorted({text for text in everyday if len(text) < 150}), random.Random(0)
    for file in filter(Path.exists, (CHECKING / "people-test.json", SHARED / "cases/people.json")):
        for name in CONCEPTS:
            own = [person for person in json.loads(file.read_bytes()) if person["ranker"] == name]
            cases = [(each["has"], each["posts"] + rng.sample(comments, 20)) for each in own]
            separation(work, name, f"people of {file.name}", cases)


def statements(work: Path) -> None:
    """Model-written lines: own and present above denied, someone else's and figurative."""
    lines = sign_data.model_written(corpus.TEST)
    for name, concepts in CONCEPTS.items():
        statuses = {x.text: {s.status for s in x.labels if s.concept in concepts} for x in lines}
        stated = {text: PRESENT in found for text, found in statuses.items() if found - {PAST}}
        separation(work, name, "statements", [(own, [text]) for text, own in stated.items()])

        swapped = {x: re.sub(r"\w+", lambda w: SWAPS.get(w[0].lower(), w[0]), x) for x in stated}
        moves = [abs(score(name, [a]) - score(name, [b])) for a, b in swapped.items() if a != b]
        print(f"  {name}: the largest of {len(moves)} swaps of he and she: {max(moves):.3f}")

        found = deletion(load_ranker(name), list(stated), random.Random(0))
        print(
            f"  {name}: deleting the marks of {found.posts} counted statements lowers the logit of "
            f"{found.lowered:.0%}, by {found.fall:.2f}; as many random words, of "
            f"{found.lowered_by_chance:.0%}, by {found.fall_by_chance:.2f}",
            flush=True,
        )


def short(work: Path) -> None:
    """Short posts, one at a time."""
    lines = Path(__file__).with_name("short_posts.txt").read_text("utf-8").splitlines()
    cases = [(line[0] == "1", [line[2:]]) for line in lines if line[0] != "#"]
    separation(work, "eating-disorder", "model-written tweets", cases)
    cohort = gather([read_histories(work / "eating-test")])
    labelled = zip(cohort.post_labels, cohort.texts, strict=True)
    cases = [(label == 1, [cut(text, TWEET_WORDS)]) for label, text in labelled]
    separation(work, "eating-disorder", f"held-out posts cut to {TWEET_WORDS} words", cases)


def everyday(work: Path) -> None:
    """Composed histories of 10 held-out everyday and diet posts, scored 0.5 or more."""
    histories = read_histories(work / "everyday-test")
    for name in CONCEPTS:
        flagged = sum(rank(history, name).score >= 0.5 for history in histories)
        print(f"  {name}: {flagged} of {len(histories)}", flush=True)


PARTS = {part.__name__: part for part in (invented, statements, short, everyday, forums, cssrs)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all)")
    args, start = parser.parse_args(), time.perf_counter()
    for name in args.parts or PARTS:
        print(PARTS[name].__doc__)
        PARTS[name](args.work)
    print(f"{time.perf_counter() - start:.0f} s, {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
