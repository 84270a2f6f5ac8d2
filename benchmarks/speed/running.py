"""Timing a line of Python, or a command, in a folder of inputs. Each needs a fresh process."""

import io
import os
import resource
import subprocess
import sys
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path

from benchmarks.measure import Cost, peak_megabytes, seconds


def time_python(line: str, folder: Path) -> Cost:
    """The line runs first on the warm-up posts. It can use ``pl``, ``frame`` and ``texts``."""
    import pandas as pd

    import phraselens as pl

    for each in (folder / "warm-up", folder):
        os.chdir(each)
        frame = pd.read_csv("study.csv", keep_default_na=False)
        with redirect_stderr(io.StringIO()):
            spent = seconds(partial(exec, line, {"pl": pl, "frame": frame, "texts": [*frame.text]}))
    return Cost(spent, peak_megabytes())


def time_command(line: str, folder: Path) -> Cost:
    """The time includes any worker's, and the memory is that of the largest process."""
    command = [sys.executable, "-m", "phraselens", *line.split()]
    if (done := subprocess.run(command, cwd=folder, capture_output=True, text=True)).returncode:
        raise RuntimeError(done.stderr)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
