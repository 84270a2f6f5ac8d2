"""What finding signs costs, in plain forward passes of the reader's encoder over the same text.

python benchmarks/signs.py ../shared/data
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import phraselens as pl
from phraselens.core.signs.find import load_reader
from phraselens.core.training.recipes.data import RMHD, read


def seconds(work: Callable[[str], object], texts: list[str]) -> float:
    """The least CPU time of three runs, for one text."""
    times = []
    for _ in range(3):
        start = time.process_time()
        for text in texts:
            work(text)
        times.append(time.process_time() - start)
    return min(times) / len(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    words = " ".join(read(parser.parse_args().data, RMHD).text[::20]).split()
    encoder = load_reader().encoder
    for size in (12, 86, 320, 3200):
        texts = [" ".join(words[first : first + size]) for first in range(0, 3200, max(size, 100))]
        plain = seconds(lambda text: list(encoder.encode([text])), texts)
        whole = seconds(pl.find_signs, texts)
        print(f"{size:,} words: {1000 * whole:.0f} ms, {whole / plain:.2f} passes")


if __name__ == "__main__":
    main()
