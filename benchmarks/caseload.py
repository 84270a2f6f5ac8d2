"""How long a caseload of 50 people with 2,000 posts each takes to unlock, open and add to.

    python -m benchmarks.caseload ../shared/data/everyday/goemotions.csv.gz

The table needs a ``text`` column. The models read one person's posts, and the others are copies.
Times are of the page, run without a browser, with the models loaded.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pandas as pd
from streamlit.testing.v1 import AppTest

from core.caseload.case import Case, new_id
from core.caseload.database import Database, caseload_path
from core.caseload.store import Caseload
from core.histories.history import History, Post
from core.reading.pipeline import load_pipeline

PEOPLE, POSTS, ADDED = 50, 2000, 20
PASSPHRASE = "quiet harbour lantern"


def timed(name: str, step: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    step()
    print(f"{name}: {time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} s of CPU)")


def fill(posts: list[Post]) -> Caseload:
    caseload, models = Caseload(Database.create(caseload_path(None), PASSPHRASE)), load_pipeline()
    case = Case.of(History("Person", tuple(posts)), "posts.csv")
    timed(f"Reading {POSTS:,} posts", lambda: models.read([p.text for p in posts], case.records))
    case.reading(models)
    for number in range(PEOPLE):
        copy = replace(case, id=new_id(), history=replace(case.history, person=f"Person {number}"))
        caseload.save(copy, replace(case.summary(), name=copy.name))
    return caseload


def main(table: str) -> None:
    texts = pd.read_csv(table, keep_default_na=False)["text"].drop_duplicates()[: POSTS + ADDED]
    start = datetime(2024, 1, 1, tzinfo=UTC)
    posts = [Post(text, start + timedelta(hours=6 * n)) for n, text in enumerate(texts)]
    caseload = fill(posts[:POSTS])
    print(f"The file has {caseload.database.path.stat().st_size / 1e6:.0f} MB")

    app = AppTest.from_file(str(Path(__file__).parents[1] / "app.py"), default_timeout=600)
    app.switch_page("pages/people.py").run()

    def press(label: str) -> None:
        next(button for button in app.button if button.label.startswith(label)).click().run()
        assert not app.exception

    app.text_input[0].set_value(PASSPHRASE)
    timed("Unlocking, to the list of people", lambda: press("Unlock"))
    timed("Opening a person", lambda: press("Person 0"))
    timed("Drawing that person again", app.run)
    press("Add posts")
    new = pd.DataFrame({"date": post.date, "text": post.text} for post in posts[POSTS:])
    box = app.file_uploader[0]
    box.set_value([("new.csv", new.to_csv(index=False).encode(), "text/csv")]).run()
    timed(f"Adding {ADDED} posts", lambda: press("Add these posts to"))
    timed("Backing up", caseload.database.backup)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PHRASELENS_DATA"]:
        main(sys.argv[1])
