"""Train the shipped rankers from the folders that rank_data.py wrote.

    python benchmarks/rank_train.py DATA OUT

This is `phraselens train ranker`, except that the folders share one encoder in models/minilm.
They replace those in models/ by hand, keeping the cards.
"""

import argparse
from pathlib import Path

from phraselens.core.histories.read import read_histories
from phraselens.core.training.rankers.cohort import RankerRecipe, gather
from phraselens.core.training.rankers.train import train_ranker

RANKERS = {
    "eating-disorder": (
        [f"eating-train-{part}" for part in range(1, 5)],
        None,
        "The score says how much some of these posts resemble posts in an eating-disorder forum. "
        "It does not say that the writer has an eating disorder: the model learned from composed "
        "histories, with no diagnoses.",
    ),
    "suicide-risk": (
        ["cssrs"],
        "everyday-train",
        "The score says how much these posts resemble those of Reddit users whose writing "
        "psychiatrists rated as showing suicidal ideation, behaviour or an attempt. "
        "It is not an assessment of the person, and predicts nothing about what they will do.",
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    for name, (parts, background, meaning) in RANKERS.items():
        cohort = gather(
            [read_histories(args.data / part) for part in parts],
            read_histories(args.data / background) if background else (),
        )
        train_ranker(cohort, RankerRecipe(), args.out / name, meaning, share_encoder=True)


if __name__ == "__main__":
    main()
