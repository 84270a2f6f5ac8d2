"""CPU time and peak memory, on Linux."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def seconds(work: Callable[[], object]) -> float:
    """CPU time, which other work on the machine disturbs less than the clock's."""
    started = time.process_time()
    work()
    return time.process_time() - started


def peak_megabytes(process: int | str = "self") -> float:
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def in_fresh_process(function: Callable[..., Any], *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
