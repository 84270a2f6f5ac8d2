"""Time every feature through each interface, on a small and a large input, and print one table.

    python -m benchmarks.speed                       every row, at both sizes
    python -m benchmarks.speed reading-list/python   one row; also "analyse" or "page" for several
    python -m benchmarks.speed --size tiny           only to see that every row runs

Each row runs in a fresh process with one thread, and is measured in CPU time. A command is timed
from start to end. Python and the pages are timed with their models loaded, and a page's time is
the server's. The peer for reading many posts is one bare pass of roberta-base over them, and two
searches name their own. It needs the test extra, Chromium and the data in ../shared.
"""

import argparse
import compileall
import csv
import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.dreaddit import FORUMS, SHARED, rows

SIZES = ("tiny", "small", "large")
ONE_THREAD = {"OMP_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1", "LOKY_MAX_CPU_COUNT": "1"}
WARM_UP = (
    "My hours were cut, and now I am two weeks behind on rent. I lie awake every night with my "
    "heart pounding. I don't know what to do anymore, and I am so scared.",
    "We took the dog to the beach, and had chips on the way home.",
    "Hoy fuimos al parque con los niños y comimos helado.",
    "I have started cutting again.",
)
"""Model-written. The Spanish line loads the language identifier."""
AUTHORS_SCORINGS = 29_000
"""How many phrases the authors' search scores, one at a time, for a post of about 86 words."""


class Input(NamedTuple):
    """So many posts. With no ``words``, half are tweets and half are 60 words from a forum."""

    posts: int
    words: int = 0

    def __str__(self) -> str:
        posts = f"{self.posts:,} post{'s' * (self.posts > 1)}"
        return f"{posts} of {self.words} words" if self.words else posts if self.posts else "none"

    def texts(self) -> list[str]:
        """Real posts, all different, in a fixed random order."""
        rng, size = random.Random(0), self.words or 60
        with (SHARED / "data/rmhd/posts.csv").open(encoding="utf-8", newline="") as file:
            long = [row["text"].split() for row in csv.DictReader(file)]
        cuts = sorted({" ".join(words[:size]) for words in long if len(words) >= size})
        if self.words:
            return rng.sample(cuts, self.posts)
        with gzip.open(SHARED / "data/everyday/isarcasm.csv.gz", "rt", encoding="utf-8") as file:
            tweets = sorted({row["text"] for row in csv.DictReader(file) if row["text"].strip()})
        pairs = zip(*(rng.sample(each, self.posts // 2) for each in (tweets, cuts)), strict=True)
        return [text for pair in pairs for text in pair]


# An input for each of the SIZES.
MANY = (Input(24), Input(150), Input(1500))
SOME = (Input(2), Input(10), Input(100))
ONE = (Input(1, 30), Input(1, 80), Input(1, 800))
FIVE = (Input(1, 30), Input(5, 80), Input(5, 800))
PAPER_SIZED = (Input(1, 86), Input(5, 86), Input(50, 86))


def write_files(folder: Path, texts: list[str]) -> None:
    """The posts as one person's history, as people of three posts, and as a study's table."""
    days = [date(2020, 1, 1) + timedelta(days=number) for number in range(len(texts))]
    numbered = list(enumerate(texts))
    tables = {
        "history": [("date", "text"), *zip(days, texts, strict=True)],
        "people": [("person", "date", "text"), *((f"p{n // 3}", days[n], t) for n, t in numbered)],
        "study": [
            ("participant", "wave", "label", "text"),
            *((f"p{n // 2}", n // 2 % 2, n % 2, text) for n, text in numbered),
        ],
    }
    folder.mkdir()
    (folder / "post.txt").write_text(texts[0], encoding="utf-8")
    for name, table in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)


class Cost(NamedTuple):
    cpu: float
    clock: float
    megabytes: float


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


# Python. Each line runs in the folder of files, with pl, pd, frame and texts at hand.


def time_python(line: str, folder: Path) -> tuple[float, float]:
    """Runs in the child: once on the warm-up posts, and then timed."""
    import pandas as pd

    import phraselens as pl

    for each in (folder.with_name("warm-up"), folder):
        os.chdir(each)
        frame = pd.read_csv("study.csv", keep_default_na=False)
        names = {"pl": pl, "pd": pd, "frame": frame, "texts": frame.text.tolist()}
        started, cpu = time.perf_counter(), seconds(partial(exec, line, names))
    return cpu, time.perf_counter() - started


def roberta(texts: list[str]) -> float:
    """One pass in PyTorch, sorted by length, in batches of 16. No long post is cut short."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "FacebookAI/roberta-base"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()

    @torch.inference_mode()
    def read(posts: list[str]) -> None:
        windows = tokenizer(posts, truncation=True, return_overflowing_tokens=True).input_ids
        windows.sort(key=len)
        for first in range(0, len(windows), 16):
            model(**tokenizer.pad({"input_ids": windows[first : first + 16]}, return_tensors="pt"))

    read(list(WARM_UP))
    return seconds(partial(read, texts))


def authors_search(texts: list[str]) -> float:
    """Its one-phrase scikit-learn scorings alone, scaled up from a tenth of one post's."""
    from phraselens.core.training.posts.counts import pipeline

    train = rows("train")
    forums = [row for row in train if row["subreddit"] in FORUMS]
    stress = pipeline("mnb").fit([r["text"] for r in train], [r["label"] for r in train])
    context = pipeline("mnb").fit([r["text"] for r in forums], [r["subreddit"] for r in forums])
    count = AUTHORS_SCORINGS // 10
    phrases = [" ".join(texts[n % len(texts)].split()[: 5 + n % 30]) for n in range(count)]
    spent = seconds(lambda: [m.predict_proba([p]) for p in phrases for m in (stress, context)])
    return 10 * spent * len(texts)


def every_span(texts: list[str]) -> float:
    """The transformer on every span of words that the search may use, scaled up from 1 in 30."""
    import numpy as np

    import phraselens as pl
    from phraselens.core.phrases.space import Space
    from phraselens.core.text.words import find_words

    model, total = pl.load_model(), 0.0
    model.predict(WARM_UP)
    for text in texts:
        words = find_words(text)
        first, last = Space(words, pl.Constraints(boundaries="words")).spans
        size = words.ends[last - 1] - words.starts[first]
        some = np.argsort(size)[np.arange(len(size)) // 16 % 30 == len(size) // 32 % 30]
        scorer = model.span_scorer(text, words.starts, words.ends)
        total += seconds(partial(scorer, first[some], last[some])) * size.sum() / size[some].sum()
    return total


ROBERTA = "roberta-base"
PEERS = {ROBERTA: roberta, "the authors' search": authors_search, "every span": every_span}


def in_child(arguments: list[str], folder: Path) -> tuple[Cost, str]:
    """The whole cost of a Python process with its workers, and its output."""
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
        child = subprocess.Popen(
            [sys.executable, *arguments], cwd=folder, stdout=out, stderr=errors
        )
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = status
        out.seek(0), errors.seek(0)
        if status:
            raise RuntimeError(errors.read()[-2000:])
        cpu, clock = used.ru_utime + used.ru_stime, time.perf_counter() - started
        return Cost(cpu, clock, used.ru_maxrss / 1024), out.read()


def call_in_child(expression: str) -> tuple[Cost, Any]:
    code = f"from benchmarks.speed import *; print(json.dumps({expression}))"
    cost, out = in_child(["-c", code], Path(__file__).parents[1])
    return cost, json.loads(out.splitlines()[-1])


@cache
def peer_seconds(peer: str, given: Input) -> float:
    return float(call_in_child(f"PEERS[{peer!r}]({given!r}.texts())")[1])


# The pages. Each function drives one, and puts what is measured inside ``with timed()``.

Timed = Callable[[], Any]
PATIENCE = 1_800_000
"""Milliseconds for which a page may go on reading."""


def explain_page(page: Any, folder: Path, timed: Timed) -> None:
    from tests.browser.steps import paste

    paste(page, WARM_UP[0])
    with timed():
        paste(page, (folder / "post.txt").read_text("utf-8"), after="New post")


def slider_page(page: Any, folder: Path, timed: Timed) -> None:
    from tests.browser.steps import paste, settle

    paste(page, (folder / "post.txt").read_text("utf-8"))
    with timed():
        page.get_by_role("slider", name="Most phrases").press("ArrowLeft")
        settle(page)


def add_posts(page: Any, file: Path, to: str | None = None) -> None:
    from tests.browser import steps

    steps.add_posts(page, {file.name: file.read_bytes()}, to)
    steps.expect(page.get_by_role("progressbar")).to_have_count(0, timeout=PATIENCE)
    page.locator("[data-testid=stApp][data-test-script-state=notRunning]").wait_for()


def history_page(name: str, page: Any, folder: Path, timed: Timed) -> None:
    from tests.browser.steps import go_to

    go_to(page, "Read a history")
    add_posts(page, folder.with_name("warm-up") / "post.txt")
    with timed():
        add_posts(page, folder / name, "A new person" if name == "history.csv" else None)


def view_page(page: Any, folder: Path, timed: Timed) -> None:
    from tests.browser.steps import go_to, view

    go_to(page, "Read a history")
    add_posts(page, folder / "history.csv")
    with timed():
        view(page, "Signs")


def study_page(page: Any, folder: Path, timed: Timed) -> None:
    from tests.browser.steps import go_to, press, settle, upload

    def analyse(file: Path, *first: str) -> None:
        upload(page, {file.name: file.read_bytes()})
        for label in first:
            press(page, label)
        page.get_by_role("combobox", name="Compare by").click()
        page.get_by_role("option", name="wave").click()
        settle(page)
        page.get_by_role("button", name="Analyse").click()
        page.get_by_role("button", name="Download the table").wait_for(timeout=PATIENCE)
        settle(page)

    go_to(page, "Study a table")
    analyse(folder.with_name("warm-up") / "study.csv")
    with timed():
        analyse(folder / "study.csv", "Open the new table")


def evidence_page(page: Any, folder: Path, timed: Timed) -> None:
    from tests.browser.steps import go_to

    with timed():
        go_to(page, "Evidence")


def time_page(drive: Callable[[Any, Path, Timed], None], folder: Path) -> Cost:
    import psutil
    from playwright.sync_api import sync_playwright

    from tests.browser.runs import watch
    from tests.browser.server import CHROMIUM_FLAGS, dashboard
    from tests.browser.steps import settle

    costs = []

    @contextmanager
    def timed() -> Iterator[None]:
        process = psutil.Process(server.pid)
        cpu, started = sum(process.cpu_times()[:4]), time.perf_counter()
        yield
        spent = sum(process.cpu_times()[:4]) - cpu, time.perf_counter() - started
        peak = Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        costs.append(Cost(*spent, int(peak) / 1024))

    with dashboard(folder) as server, sync_playwright() as driver:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        page = driver.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS).new_page()
        watch(page)
        page.set_default_timeout(120_000)
        page.goto(server.url)
        page.get_by_role("textbox", name="Post", exact=True).wait_for()
        settle(page)
        drive(page, folder, timed)
    return costs[0]


@dataclass(frozen=True)
class Feature:
    name: str
    inputs: tuple[Input, Input, Input]
    python: str = ""
    command: str = ""
    page: Callable[[Any, Path, Timed], None] | None = None
    peer: str | None = None

    def cost(self, interface: str, folder: Path) -> Cost:
        if interface == "command":
            return in_child(["-m", "phraselens", *self.command.split()], folder)[0]
        if interface == "python":
            whole, timed = call_in_child(f"time_python({self.python!r}, Path({str(folder)!r}))")
            return Cost(*timed, whole.megabytes)
        assert self.page
        return time_page(self.page, folder)


EACH = "for text in texts: "
WORDS = "constraints=pl.Constraints(boundaries='words'), signs=False"
BATCH = "--out out.csv --workers 1"
FEATURES = (
    Feature(
        "reading-list",
        MANY,
        "pl.reading_list(*pl.read_histories('history.csv'))",
        "review history.csv",
        partial(history_page, "history.csv"),
        ROBERTA,
    ),
    Feature(
        "people-of-three-posts",
        MANY,
        "for history in pl.read_histories('people.csv'): pl.reading_list(history)",
        "review people.csv",
        partial(history_page, "people.csv"),
        ROBERTA,
    ),
    Feature("another-view", MANY, page=view_page),
    Feature(
        "rank", MANY, "pl.rank(*pl.read_histories('history.csv'))", "rank history.csv", peer=ROBERTA
    ),
    Feature("signs", ONE, "pl.find_signs(texts[0])", "signs post.txt"),
    Feature(
        "explain",
        ONE,
        "pl.explain(texts[0], preset='plain')",
        "explain post.txt --preset plain",
        explain_page,
    ),
    Feature("slider", ONE, page=slider_page),
    Feature("explain-as-the-paper", FIVE, f"{EACH}pl.explain(text)"),
    Feature(
        "explain-mnb",
        PAPER_SIZED,
        f"{EACH}pl.explain(text, 'mnb', {WORDS})",
        peer="the authors' search",
    ),
    Feature(
        "explain-by-words",
        (Input(1, 30), Input(2, 80), Input(20, 80)),
        f"{EACH}pl.explain(text, {WORDS})",
        peer="every span",
    ),
    Feature("drivers", ONE, "pl.find_drivers(texts[0])", "explain post.txt --drivers"),
    Feature("analyse", MANY, "pl.analyse(frame, phrases=False)", peer=ROBERTA),
    Feature("analyse-with-phrases", SOME, "pl.analyse(frame)", f"batch explain study.csv {BATCH}"),
    Feature(
        "analyse-with-mnb",
        MANY,
        "pl.analyse(frame, model='mnb')",
        f"batch explain study.csv --model mnb {BATCH}",
    ),
    Feature(
        "compare-groups",
        MANY,
        "pl.compare_groups('study.csv', 'wave')",
        "evaluate compare study.csv --by wave",
        study_page,
        ROBERTA,
    ),
    Feature("batch-signs", MANY, command=f"batch signs study.csv {BATCH}", peer=ROBERTA),
    Feature("batch-rank", MANY, command=f"batch rank people.csv {BATCH}", peer=ROBERTA),
    Feature(
        "compare-models",
        MANY,
        "pl.evaluate('study.csv', ['transformer', 'mnb'])",
        "evaluate compare study.csv --model transformer --model mnb",
    ),
    Feature("train-mnb", MANY, "pl.train('study.csv', 'model')", "train mnb study.csv --out model"),
    Feature("evidence", (Input(0),) * 3, page=evidence_page),
)


def table_row(feature: Feature, interface: str, given: Input, *, with_peer: bool) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        write_files(Path(scratch, "warm-up"), [*WARM_UP, *(f"Day 2. {text}" for text in WARM_UP)])
        write_files(Path(scratch, "input"), given.texts() or list(WARM_UP))
        cost = feature.cost(interface, Path(scratch, "input"))
    against = ""
    if with_peer and feature.peer:
        against = f"{peer_seconds(feature.peer, given) / cost.cpu:,.1f}"
        against += f" ({feature.peer})" * (feature.peer != ROBERTA)
    figures = f"{cost.cpu:.2f} | {cost.clock:.2f} | {cost.megabytes:,.0f}"
    return f"| {feature.name} | {interface} | {given} | {figures} | {against} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="features: " + ", ".join(feature.name for feature in FEATURES),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", help="FEATURE, INTERFACE or FEATURE/INTERFACE")
    parser.add_argument("--size", choices=SIZES, action="append", help="default: small and large")
    parser.add_argument("--no-peer", action="store_true", help="leave out the slow peers")
    args = parser.parse_args()
    chosen = dict.fromkeys(
        (feature, interface, feature.inputs[SIZES.index(size)])
        for feature in FEATURES
        for interface in ("python", "command", "page")
        for size in args.size or SIZES[1:]
        if getattr(feature, interface)
        and (
            not args.rows or {feature.name, interface, f"{feature.name}/{interface}"} & {*args.rows}
        )
    )
    if not chosen:
        parser.error("No row has such a name.")
    os.environ.update(ONE_THREAD)
    for package in ("core", "pages", "src"):  # as installing does
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    print(
        "| Feature | Through | Input | CPU, s | Clock, s | Peak, MB | Times as fast as the peer |"
    )
    print("|---" * 7 + "|", flush=True)
    failed = 0
    for feature, interface, given in chosen:
        try:
            print(table_row(feature, interface, given, with_peer=not args.no_peer), flush=True)
        except Exception as error:  # the other rows of a long run are still worth having
            print(f"{feature.name}/{interface} failed: {error}", file=sys.stderr)
            failed += 1
    sys.exit(f"{failed} of the rows failed." if failed else 0)


if __name__ == "__main__":
    main()
