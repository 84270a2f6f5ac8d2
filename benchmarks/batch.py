"""Posts a second and peak memory of ``phraselens batch explain``. Needs the test extra.

Usage: python benchmarks/batch.py [parts | quick]
With ``quick``: only the smallest run of each model.
With ``parts``: the processor time that one row spends on its phrases and on its signs.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
from dreaddit import rows

import phraselens as pl
from phraselens.core.phrases.constraints import Settings
from phraselens.core.phrases.explain import Explainer


def run(model: str, count: int, workers: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        table, out = Path(folder, "posts.csv"), Path(folder, "out.jsonl")
        with table.open("w", newline="", encoding="utf-8") as file:
            posts = islice(cycle(rows("test")), count)
            csv.writer(file).writerows([["text"], *([row["text"]] for row in posts)])
        flags = ["--out", str(out), "--model", model, "--workers", str(workers)]
        command = [sys.executable, "-m", "phraselens", "batch", "explain", str(table), *flags]
        started, before, peak = time.perf_counter(), _children_seconds(), 0
        process = psutil.Popen(command, stderr=subprocess.DEVNULL)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in (process, *process.children())))
            time.sleep(0.1)
        spent = time.perf_counter() - started
        if out.read_bytes().count(b"\n") != count:
            sys.exit("The batch did not finish.")
    print(
        f"{model}, {count:,} posts, {workers} workers: "
        f"{count / spent:.1f} a second, {peak / 1e6:.0f} MB, "
        f"{count / (_children_seconds() - before):.2f} a processor second"
    )


def _children_seconds() -> float:
    return os.times().children_user + os.times().children_system


def parts(count: int = 30) -> None:
    """The control scores every clause span, as the exact search does."""
    posts = [row["text"] for row in rows("test")[:count]]
    model, small, signs = pl.load_model(), pl.load_model("mnb"), pl.find_signs(posts[0])
    steps = {
        "signs": pl.find_signs,
        "mnb": lambda post: Explainer(post, small, signs).explain(Settings()),
        "transformer": lambda post: Explainer(post, model, signs).explain(Settings()),
        "every span": lambda post: Explainer(post, model, signs).explain(Settings(search="exact")),
    }
    for name, step in steps.items():
        started = time.process_time()
        for post in posts:
            step(post)
        print(f"{name}: {(time.process_time() - started) / count:.3f} s a post")


if __name__ == "__main__":
    if "parts" in sys.argv[1:]:
        parts()
    else:
        for model, size in (("mnb", 150), ("transformer", 60)):
            runs = ((size, 1), (size, 2), (10 * size, 2))
            for count, workers in runs[:1] if "quick" in sys.argv[1:] else runs:
                run(model, count, workers)
