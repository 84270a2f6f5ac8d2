"""What ranking costs beside the bare encoder, how it scales, and how quickly the page answers.

    python benchmarks/rank_speed.py ../shared/data

The posts are distinct cuts of real ones, mostly as short as comments and a few of several windows.
"""

import argparse
import csv
import io
import random
import resource
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import phraselens as pl
from phraselens.core.ranking.ranker import Ranker

if TYPE_CHECKING:
    from streamlit.testing.v1 import AppTest

APP = Path(__file__).resolve().parents[1] / "app.py"
START = datetime(2020, 1, 1, tzinfo=UTC)


def history(data: Path, count: int) -> pl.History:
    with (data / "rmhd/posts.csv").open(encoding="utf-8", newline="") as file:
        sources = [row["text"].split() for row in csv.DictReader(file)]
    rng = random.Random(0)
    posts = []
    for number in range(count):
        size = 600 if number % 200 == 0 else rng.choice([8, 12, 20, 30, 60])
        words = rng.choice(sources)
        text = f"{' '.join(words[:size])} ({number})"
        posts.append(pl.Post(text, START + timedelta(hours=number)))
    return pl.History("Benchmark", tuple(posts))


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def overhead(ranker: Ranker, posts: pl.History) -> tuple[float, float]:
    """The bare pass gets the posts as written, already tokenised and in the best batches."""
    from phraselens.core.encoders.windows import run_windows

    encoder, batches = ranker.encoder, []
    texts = [post.text for post in posts.posts]
    for _ in run_windows(texts, encoder.tokenizer, lambda ids: batches.append(ids) or ids):
        pass

    def forward() -> None:
        for ids in batches:
            encoder.forward(ids)

    runs = [(timed(forward), timed(lambda: pl.rank(posts, ranker, progress=float))) for _ in (1, 2)]
    bare, whole = (min(times) for times in zip(*runs, strict=True))
    print(
        f"{len(texts):,} posts, {sum(ids.size for ids in batches):,} tokens: "
        f"forward pass {bare[0]:.1f} s ({bare[1]:.1f} s CPU), "
        f"ranking {whole[0]:.1f} s ({whole[1]:.1f} s CPU): "
        f"{whole[0] / bare[0]:.2f} times ({whole[1] / bare[1]:.2f} by CPU)",
        flush=True,
    )
    return whole


def scaling(ranker: Ranker, posts: pl.History, tenth: tuple[float, float]) -> None:
    wall, cpu = timed(lambda: pl.rank(posts, ranker))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # kilobytes on Linux
    print(
        f"{len(posts.posts):,} posts: {wall:.1f} s ({cpu:.1f} s CPU): {wall / tenth[0]:.1f} times "
        f"a tenth as many ({cpu / tenth[1]:.1f} by CPU); peak memory {peak:.2f} GB",
        flush=True,
    )


def opened(posts: pl.History) -> "AppTest":
    """The history page, once it has read these posts."""
    from streamlit.testing.v1 import AppTest

    table = io.StringIO()
    csv.writer(table).writerows([("date", "text"), *((p.date, p.text) for p in posts.posts)])
    app = AppTest.from_file(str(APP), default_timeout=600).run()
    app.switch_page("pages/people.py").run().segmented_control[0].set_value("Upload files").run()
    app.file_uploader[0].upload("posts.csv", table.getvalue().encode()).run()
    app.button(key="add").click()
    wall, cpu = timed(app.run)
    assert app.checkbox
    print(f"Page, from the upload to the first findings: {wall:.1f} s ({cpu:.1f} s CPU)")
    while app.run().get("progress"):
        time.sleep(5)
    return app


def page(posts: pl.History) -> None:
    """The server's time to rerun the page after each control, as a median of five."""
    app = opened(posts)

    def show(view: str) -> None:
        app.session_state["review_view"] = "Attention ranking"
        app.session_state["people_view"] = view

    def leave_out(_: int) -> None:
        next(button for button in app.button if button.label == "Score without it").click()

    controls: list[tuple[str, str, Callable[[int], object]]] = [
        ("Top posts", "how many", lambda turn: app.slider[0].set_value(10 + turn)),
        ("Top posts", "leave a post out", leave_out),
        ("All posts", "search", lambda turn: app.text_input[0].set_value("aeiou"[turn])),
        ("Timeline", "open", lambda _: None),
        ("Score from fewer posts", "top n", lambda turn: app.slider[0].set_value(100 + turn)),
    ]
    for view, name, act in controls:
        times = []
        for turn in range(5):
            show(view)
            app.run()
            act(turn)
            show(view)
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
    args = parser.parse_args()
    ranker, posts = pl.load_ranker(), history(args.data, args.posts)
    scaling(ranker, history(args.data, 10 * args.posts), overhead(ranker, posts))
    page(posts)


if __name__ == "__main__":
    main()
