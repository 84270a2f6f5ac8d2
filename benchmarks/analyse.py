"""The cost of ``phraselens.analyse`` beside ``batch explain``, at two sizes, start-up included.

Usage: python benchmarks/analyse.py [MODEL [ROWS]]
"""

import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

import pandas as pd
from dreaddit import rows

ANALYSE = """
import sys, pandas as pd, phraselens as pl
pl.analyse(pd.read_csv(sys.argv[1]), model=sys.argv[2]).to_csv(sys.argv[3])
"""


def cost(*arguments: object) -> str:
    before = os.times()
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stderr=subprocess.DEVNULL)
    after = os.times()
    processor = sum(after[2:4]) - sum(before[2:4])
    return f"{processor:.1f} processor s, {after.elapsed - before.elapsed:.1f} s by the clock"


if __name__ == "__main__":
    model = sys.argv[1] if sys.argv[1:] else "mnb"
    size = int(sys.argv[2]) if sys.argv[2:] else 60
    for count in (size, 10 * size):
        with tempfile.TemporaryDirectory() as folder:
            table, out = Path(folder, "posts.csv"), Path(folder, "out.csv")
            pd.DataFrame(islice(cycle(rows("test")), count))[["text"]].to_csv(table, index=False)
            batch = ("-m", "phraselens", "batch", "explain", table, "--model", model, "--out", out)
            print(f"{model}, {count:,} posts, batch: {cost(*batch)}")
            print(f"{model}, {count:,} posts, analyse: {cost('-c', ANALYSE, table, model, out)}")
