"""Time every feature through each interface, on a small and a large input, and print one table.

docs/figures.md gives the method. It needs the test extra, Chromium and the data in ../shared.
"""

import argparse
import compileall
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import Cost, in_fresh_process
from benchmarks.speed import pages
from benchmarks.speed.inputs import Input
from benchmarks.speed.peers import authors_search, every_span, roberta
from benchmarks.speed.running import time_command, time_python

ONE_THREAD = {"OMP_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1", "LOKY_MAX_CPU_COUNT": "1"}
Peer = Callable[[list[str]], float]


class Feature(NamedTuple):
    inputs: tuple[Input, Input]
    python: str = ""
    command: str = ""
    page: Callable[..., None] | None = None
    peer: Peer | None = None


ONE, MANY = (Input(1, 80), Input(1, 800)), (Input(150), Input(1500))
FEW, SOME = (Input(10), Input(100)), (Input(30), Input(300))
KEPT = Input(200), Input(2000)
BATCH = "--out out.csv --workers 1"
BY_WORDS = "[pl.explain(t, {!r}, pl.Constraints(boundaries='words'), signs=False) for t in texts]"
BATCH_BY_WORDS = f"batch explain study.csv {BATCH} --boundaries words --no-signs"
FEATURES = {
    "reading-list": Feature(
        MANY,
        "pl.reading_list(*pl.read_histories('history.csv'))",
        "review history.csv",
        pages.history,
        roberta,
    ),
    "people-of-three-posts": Feature(
        MANY,
        "[pl.reading_list(history) for history in pl.read_histories('people.csv')]",
        "review people.csv",
        pages.people,
        roberta,
    ),
    "keep-a-caseload": Feature(MANY, page=pages.people),
    "unlock-a-caseload": Feature(KEPT, page=pages.caseload),
    "open-a-kept-person": Feature(KEPT, page=pages.caseload),
    "add-20-posts": Feature(KEPT, page=pages.caseload),
    "signs-tab": Feature(MANY, page=pages.history),
    "over-time": Feature(MANY, page=pages.history),
    "search-by-meaning": Feature(MANY, page=pages.history),
    "note": Feature(MANY, page=pages.history),
    "rank": Feature(
        MANY, "pl.rank(*pl.read_histories('history.csv'))", "rank history.csv", pages.history
    ),
    "batch-rank": Feature(MANY, command=f"batch rank people.csv {BATCH}", peer=roberta),
    "signs": Feature(ONE, "pl.find_signs(texts[0])", "signs post.txt"),
    "batch-signs": Feature(MANY, command=f"batch signs study.csv {BATCH}", peer=roberta),
    "explain": Feature(
        ONE,
        "pl.explain(texts[0], preset='plain')",
        "explain post.txt --preset plain",
        pages.one_post,
    ),
    "move-a-slider": Feature(ONE, page=pages.one_post),
    "drivers": Feature(
        ONE, "pl.find_drivers(texts[0])", "explain post.txt --drivers", pages.one_post
    ),
    "explain-as-the-paper": Feature(ONE, "pl.explain(texts[0])", "explain post.txt"),
    "words-with-mnb": Feature(
        (Input(5, 86), Input(50, 86)),
        BY_WORDS.format("mnb"),
        f"{BATCH_BY_WORDS} --model mnb",
        peer=authors_search,
    ),
    "words": Feature(
        (Input(2, 80), Input(20, 80)),
        BY_WORDS.format("transformer"),
        BATCH_BY_WORDS,
        peer=every_span,
    ),
    "analyse": Feature(MANY, "pl.analyse(frame, phrases=False)", peer=roberta),
    "analyse-with-phrases": Feature(FEW, "pl.analyse(frame)", f"batch explain study.csv {BATCH}"),
    "compare-groups": Feature(
        MANY,
        "pl.compare_groups('study.csv', 'wave')",
        "evaluate compare study.csv --by wave",
        pages.study,
        roberta,
    ),
    "compare-models": Feature(
        MANY,
        "pl.evaluate('study.csv', ['transformer', 'mnb'])",
        "evaluate compare study.csv --model transformer --model mnb",
    ),
    "train-mnb": Feature(MANY, "pl.train('study.csv', 'new')", "train mnb study.csv --out new"),
    "train-ranker": Feature(SOME, command="train ranker people.csv --out new"),
    "train-transformer": Feature(SOME, command="train transformer study.csv --out new --epochs 1"),
    "train-signs": Feature(SOME, command="train signs signs.csv --out new --epochs 1"),
    "evidence": Feature(ONE, page=pages.one_post),
}


def cost_of(name: str, interface: str, given: Input) -> Cost:
    way = getattr(FEATURES[name], interface)
    if interface == "page":
        return pages.costs_of(way, given)[name]
    with given.folder() as folder:
        return in_fresh_process(time_python if interface == "python" else time_command, way, folder)


@cache
def peer_seconds(peer: Peer, given: Input) -> float:
    return in_fresh_process(peer, given.texts())


def table_row(name: str, interface: str, inputs: tuple[Input, ...], peer: Peer | None) -> str:
    costs = {given: cost_of(name, interface, given) for given in inputs}
    peered = inputs[:1] if peer is roberta else inputs  # it takes minutes on the large input
    cells = (
        map(str, inputs),
        (f"{cost.seconds:.2f}" for cost in costs.values()),
        (f"{cost.megabytes:,.0f}" for cost in costs.values()),
        (f"{peer_seconds(peer, given) / costs[given].seconds:,.1f}" for given in peered if peer),
    )
    return f"| {name} | {interface} | {' | '.join(map(' / '.join, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"features: {' '.join(FEATURES)}")
    parser.add_argument("rows", nargs="*", help="FEATURE, INTERFACE or FEATURE/INTERFACE")
    parser.add_argument("--small", action="store_true", help="leave out the large inputs")
    parser.add_argument("--no-peer", action="store_true", help="leave out the peers")
    args = parser.parse_args()
    chosen = [
        (name, interface, feature)
        for name, feature in FEATURES.items()
        for interface in ("python", "command", "page")
        if getattr(feature, interface)
        and (not args.rows or {name, interface, f"{name}/{interface}"} & {*args.rows})
    ]
    if not chosen:
        parser.error("No row has such a name.")
    os.environ.update(ONE_THREAD)
    for package in ("core", "pages", "src"):  # as installing does
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    print("| Feature | Through | Posts | CPU, s | Peak, MB | Times as fast as the peer |")
    print("|---" * 6 + "|")
    for name, interface, feature in chosen:
        inputs = feature.inputs[:1] if args.small else feature.inputs
        print(
            table_row(name, interface, inputs, None if args.no_peer else feature.peer), flush=True
        )


if __name__ == "__main__":
    main()
