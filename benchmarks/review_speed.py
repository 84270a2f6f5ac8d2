"""What a reading list costs, how soon it shows something, and how quickly its page answers.

    python -m benchmarks.review_speed ../shared/data [--only cost|scaling|page]

The posts are those of rank_speed.py, cut from mental-health forums, so that many have signs. The
yardstick is what one ranking cost before the reading list: a pass of the six-layer MiniLM, on
one core.
"""

import argparse
import os
import resource
from collections.abc import Callable
from datetime import date
from pathlib import Path
from statistics import median
from unittest.mock import patch

import phraselens as pl
from benchmarks.rank_speed import history, opened, timed
from phraselens.core.ranking.tokens import read_posts
from phraselens.core.registry.kinds import Role
from phraselens.core.registry.load import load
from phraselens.core.text.language import knows_word, readable


def first_findings(posts: pl.History) -> None:
    """In a process that has loaded no model yet, and then again."""

    class FoundError(Exception):
        pass

    def stop(_: float) -> None:
        raise FoundError

    def until_found() -> None:
        try:
            pl.reading_list(posts, progress=stop)
        except FoundError:
            return

    for state in ("with the models to load", "with them loaded"):
        print("First findings, {}: {:.1f} s ({:.1f} s CPU)".format(state, *timed(until_found)))


def cost(posts: pl.History) -> tuple[float, float]:
    """The yardstick lacks a ranking's last, small layers, so the ratio errs against the list."""
    encoder, texts = load("minilm", Role.ENCODER), [post.text for post in posts.posts]

    @patch.dict(os.environ, OMP_NUM_THREADS="1")
    def yardstick() -> None:
        for index, _ in read_posts(encoder, texts):
            readable(texts[index], lambda word: knows_word(encoder.tokenizer, word), english=True)

    pl.reading_list(pl.History.from_texts(texts[:5]))
    base, whole = timed(yardstick), timed(lambda: pl.reading_list(posts))
    print(
        f"{len(texts):,} posts: yardstick {base[0]:.1f} s ({base[1]:.1f} s CPU), reading list "
        f"{whole[0]:.1f} s ({whole[1]:.1f} s CPU): {whole[0] / base[0]:.2f} times "
        f"({whole[1] / base[1]:.2f} by CPU)",
        flush=True,
    )
    return whole


def scaling(posts: pl.History, tenth: tuple[float, float]) -> None:
    wall, cpu = timed(lambda: pl.reading_list(posts))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # kilobytes on Linux
    print(
        f"{len(posts.posts):,} posts: {wall:.1f} s ({cpu:.1f} s CPU): {wall / tenth[0]:.1f} times "
        f"a tenth as many ({cpu / tenth[1]:.1f} by CPU); peak memory {peak:.2f} GB",
        flush=True,
    )


def page(posts: pl.History) -> None:
    """The server's time to rerun the page after each control, as a median of five."""
    app = opened(posts)

    def box(kind: str, label: str) -> object:
        return next(widget for widget in app.get(kind) if widget.label.startswith(label))

    def search(way: str) -> Callable[[int], object]:
        def act(turn: int) -> None:
            box("text_input", "Search for").set_value(f"cannot sleep at night {turn}")
            next(c for c in app.segmented_control if c.label == "Match").set_value(way)

        return act

    controls: list[tuple[str, str, Callable[[int], object]]] = [
        ("Reading list", "tick", lambda turn: app.checkbox[turn].check()),
        ("Reading list", "open a post", lambda _: box("button", "Open the post").click()),
        ("Reading list", "date", lambda turn: app.date_input[0].set_value(date(2020, 1, 9 + turn))),
        ("Signs", "open", lambda _: None),
        ("Over time", "pick", lambda turn: box("selectbox", "Read the").select_index(turn)),
        ("Search", "words", search("Any word")),
        ("Search", "meaning", search("By meaning")),
        ("Note and save", "type", lambda turn: app.text_area[0].set_value(f"Note {turn}")),
        ("Attention ranking", "leave out", lambda _: box("button", "Leave it out").click()),
    ]
    for view, name, act in controls:
        times = []
        for turn in range(5):
            app.session_state["review_view"] = view
            app.run()
            act(turn)
            app.session_state["review_view"] = view
            times.append(timed(app.run))
            assert not app.exception
        wall, cpu = (median(values) for values in zip(*times, strict=True))
        print(
            f"Page with {len(posts.posts):,} posts, {view}, {name}: {wall:.3f} s ({cpu:.3f} s CPU)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=2000)
    parser.add_argument("--only", choices=["cost", "scaling", "page"])
    args = parser.parse_args()
    posts = history(args.data, args.posts)
    if args.only != "page":
        first_findings(posts)
        tenth = cost(posts)
        if args.only != "cost":
            scaling(history(args.data, 10 * args.posts), tenth)
    if args.only in (None, "page"):
        page(posts)


if __name__ == "__main__":
    main()
