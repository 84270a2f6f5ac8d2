"""The time that ``phraselens batch rank`` spends on reading a cohort, with no model.

Every person's posts are spread over the whole file, which is the worst order.

Usage: python benchmarks/cohort.py [POSTS ...]
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from readers import POSTS_A_PERSON, invent, peak_megabytes, write_csv

from phraselens.core.batch.inputs import People
from phraselens.core.histories.options import ReadOptions


def measure(table: Path) -> None:
    started = time.process_time()
    with closing(People(table, ReadOptions(), table.parent)) as people:
        count = sum(len(history.posts) for history in people.after(0))
    spent = time.process_time() - started
    print(f"| {count:,} | {spent:.1f} | {1e6 * spent / count:.0f} | {peak_megabytes():,.0f} |")


def main(counts: list[int]) -> None:
    print("| Posts | CPU, s | µs a post | Peak memory, MB |\n" + "|---" * 4 + "|", flush=True)
    for count in counts:
        with tempfile.TemporaryDirectory() as folder:
            table, people = Path(folder, "cohort.csv"), max(1, count // POSTS_A_PERSON)
            rows = (row | {"author": f"p{n % people}"} for n, row in enumerate(invent(count)))
            write_csv(table, rows)
            subprocess.run([sys.executable, __file__, "--measure", str(table)], check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(Path(sys.argv[2]))
    else:
        main([int(count) for count in sys.argv[1:]] or [20_000, 200_000, 1_000_000])
