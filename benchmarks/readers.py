"""CPU time and peak memory of reading generated posts, each format and size in a fresh process.

python benchmarks/readers.py --posts 100000 1000000
"""

import argparse
import csv
import importlib
import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from phraselens.core.histories.read import read_histories, stream_records
from phraselens.core.histories.sources import ZSTD

POSTS_A_PERSON = 500
WORDS_A_POST = 40
SENTENCE = "the week was long, and I can’t say why work or sleep felt so slow today at home"

Rows = Iterator[dict[str, str]]


def invent(count: int) -> Rows:
    rng, words = random.Random(0), SENTENCE.split()
    for number in range(count):
        date = datetime.fromtimestamp(1_600_000_000 + 60 * number, UTC)
        yield {
            "author": f"person{number // POSTS_A_PERSON}",
            "date": f"{date:%Y-%m-%d %H:%M:%S}",
            "body": " ".join(rng.choices(words, k=WORDS_A_POST)),
        }


def write_csv(path: Path, rows: Rows) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ["author", "date", "body"])
        writer.writeheader()
        writer.writerows(rows)


def write_zst(path: Path, rows: Rows) -> None:
    with importlib.import_module(ZSTD).open(path, "wt") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def write_erisk(path: Path, rows: Rows) -> None:
    writing = "<WRITING><TITLE> </TITLE><DATE> {date} </DATE><TEXT> {body} </TEXT></WRITING>\n"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for person, posts in groupby(rows, lambda row: row["author"]):
            body = "".join(map(writing.format_map, posts))
            archive.writestr(f"{person}.xml", f"<INDIVIDUAL><ID>{person}</ID>{body}</INDIVIDUAL>")


def write_xlsx(path: Path, rows: Rows) -> None:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(["author", "date", "body"])
    for row in rows:
        sheet.append(list(row.values()))
    book.save(path)


WRITERS = {
    "csv": write_csv,
    "jsonl.zst": write_zst,
    "json": lambda path, rows: path.write_text(json.dumps(list(rows))),
    "xml.zip": write_erisk,
    "xlsx": write_xlsx,
}


def peak_megabytes() -> float:
    """Linux's figure, which a child does not inherit."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure(reader: str, path: str) -> None:
    """Print posts, CPU seconds and peak MB."""
    start = time.process_time()
    if reader == "read_histories":
        count = sum(len(history.posts) for history in read_histories(path))
    else:
        count = sum(1 for _ in stream_records(path))
    seconds = time.process_time() - start
    print(f"{count:,} | {seconds:.1f} | {peak_megabytes():,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS)[:-1])
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.measure:
        measure(*args.measure)
        return
    print("| Format | File, MB | Reader | Posts | CPU, s | Peak memory, MB |\n" + "|---" * 6 + "|")
    for suffix in args.formats:
        for count in args.posts:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, f"posts.{suffix}")
                WRITERS[suffix](path, invent(count))
                streams = ["stream_records"] if suffix in ("csv", "jsonl.zst") else []
                for reader in ["read_histories", *streams]:
                    command = [sys.executable, __file__, "--measure", reader, str(path)]
                    figures = subprocess.check_output(command, text=True).strip()
                    size = path.stat().st_size / 1e6
                    print(f"| {suffix} | {size:,.0f} | {reader} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
