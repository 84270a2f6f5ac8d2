"""The stress model on short posts, and its areas of life by the rule that the pages use.

python benchmarks/stress.py [MODEL] [test|tuning]
"""

import sys

import numpy as np
import pandas as pd
from dreaddit import SHARED

from core.classifiers.load import load_model
from core.phrases.result import STRESSED, clear_context
from core.training.own_data import OWN_DATA
from core.training.recipes import corpus, stress_tables

DATA = SHARED / "data"
SEEKING_HELP = {
    corpus.TEST: "distress/counselchat-questions",
    corpus.TUNING: "distress/support-seekers-short",
}


def main(name: str = "transformer", part: str = corpus.TEST) -> None:
    model = load_model(name, contexts="stressors")
    written = pd.read_csv(OWN_DATA / "stress/check.tsv", sep="\t")
    seeking = [post.text for post in corpus.real_posts(DATA, SEEKING_HELP[part])]
    print("Called stressed:")
    for title, texts in {
        "model-written, a well person": list(written.text[written.stressed == "no"]),
        "model-written, a stressed person": list(written.text[written.stressed == "yes"]),
        "real, seeking help in 40 words": [t for t in seeking if len(t.split()) <= 40][:300],
    }.items():
        print(f"  {title:34} {np.sum(model.predict(texts).stress >= STRESSED)} of {len(texts)}")

    clauses = stress_tables.clauses(DATA, part)
    chances = model.predict(list(clauses.text)).context
    named = [clear_context(dict(zip(model.contexts, row, strict=True))) for row in chances]
    given = pd.Series(named).fillna("none")
    print("Area, clauses, recall and precision:")
    for area in ("abuse", "loss", "loneliness", "none"):
        labelled, said = clauses.context == area, given == area
        recall, precision = said[labelled].mean(), labelled[said].mean()
        print(f"  {area:11} {labelled.sum():4} {recall:.2f} {precision:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
