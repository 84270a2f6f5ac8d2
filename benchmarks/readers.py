"""CPU time and peak memory of reading generated posts, each format and size in a fresh process.

python benchmarks/readers.py --posts 10000 100000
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
SPEAKERS = ("Ann", "Bo")
"""They take turns in a chat, and the first is read."""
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


def write_whatsapp(path: Path, rows: Rows) -> None:
    with path.open("w", encoding="utf-8") as file:
        for number, row in enumerate(rows):
            date = datetime.fromisoformat(row["date"])
            file.write(f"{date:%m/%d/%y, %I:%M %p} - {SPEAKERS[number % 2]}: {row['body']}\n")


def write_telegram(path: Path, rows: Rows) -> None:
    messages = [
        {"id": n, "type": "message", "date": r["date"], "from": SPEAKERS[n % 2], "text": r["body"]}
        for n, r in enumerate(rows)
    ]
    path.write_text(json.dumps({"type": "personal_chat", "id": 1, "messages": messages}))


def write_tiktok(path: Path, rows: Rows) -> None:
    comments = [{"date": row["date"], "comment": row["body"]} for row in rows]
    path.write_text(json.dumps({"Comment": {"Comments": {"CommentsList": comments}}}))


def write_diary(path: Path, rows: Rows) -> None:
    path.write_text("".join(f"{row['date']}\n{row['body']}\n\n" for row in rows), "utf-8")


def write_parquet(path: Path, rows: Rows) -> None:
    import pandas as pd

    pd.DataFrame(rows).to_parquet(path)


WRITERS = {
    "csv": write_csv,
    "jsonl.zst": write_zst,
    "json": lambda path, rows: path.write_text(json.dumps(list(rows))),
    "xml.zip": write_erisk,
    "parquet": write_parquet,
    "whatsapp.txt": write_whatsapp,
    "telegram.json": write_telegram,
    "tiktok.json": write_tiktok,
    "diary.txt": write_diary,
    "xlsx": write_xlsx,
}


def peak_megabytes() -> float:
    """Linux's figure, which a child does not inherit."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure(reader: str, path: str) -> None:
    """Print posts, CPU seconds and peak MB."""
    start = time.process_time()
    if reader == "read_histories":
        speaker = SPEAKERS[0] if "whatsapp" in path or "telegram" in path else None
        count = sum(len(history.posts) for history in read_histories(path, speaker=speaker))
    else:
        count = sum(1 for _ in stream_records(path))
    seconds = time.process_time() - start
    print(f"{count:,} | {seconds:.1f} | {peak_megabytes():,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, nargs="+", default=[100_000])
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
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
