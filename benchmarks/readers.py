"""CPU time and peak memory of reading generated posts, each format and size in a fresh process.

python -m benchmarks.readers [FORMAT ...]
"""

import csv
import importlib
import json
import random
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from benchmarks.measure import Cost, in_fresh_process, peak_megabytes, seconds
from phraselens.core.histories.options import ReadOptions
from phraselens.core.histories.read import read_histories, stream_records
from phraselens.core.histories.sources import ZSTD

SIZES = (10_000, 100_000)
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


def whole(path: Path) -> int:
    speaker = SPEAKERS[0] if "whatsapp" in path.name or "telegram" in path.name else None
    return sum(len(history.posts) for history in read_histories(path, speaker=speaker))


def streamed(path: Path) -> int:
    return sum(1 for _ in stream_records(path))


def by_person(path: Path) -> int:
    """As ``batch rank`` reads."""
    from phraselens.core.batch.inputs import People

    with tempfile.TemporaryFile() as scratch:
        return sum(len(each.posts) for each in People(path, ReadOptions(), scratch).after(0))


def measure(read: Callable[[Path], int], path: Path) -> Cost:
    return Cost(seconds(lambda: read(path)), peak_megabytes())


if __name__ == "__main__":
    print("| Format | Read |", *(f"{size:,} posts: CPU, s | Peak, MB |" for size in SIZES))
    for suffix in sys.argv[1:] or WRITERS:
        with tempfile.TemporaryDirectory() as folder:
            paths = {size: Path(folder, f"{size}.{suffix}") for size in SIZES}
            for size, path in paths.items():
                WRITERS[suffix](path, invent(size))
            for read in (whole, streamed, by_person) if suffix in ("csv", "jsonl.zst") else [whole]:
                costs = (in_fresh_process(measure, read, path) for path in paths.values())
                cells = (f"{cost.seconds:.1f} | {cost.megabytes:,.0f} |" for cost in costs)
                print(f"| {suffix} | {read.__name__} |", *cells, flush=True)
