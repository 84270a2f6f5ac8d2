"""Demo histories. They are model-written: the people and their posts are invented."""

import json
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from ..histories.history import History, Post

_RECORDS = json.loads(Path(__file__).with_suffix(".json").read_bytes())

DEMOS = tuple(
    History(
        f"{record['person']} (invented)",
        tuple(
            Post(
                post["text"],
                datetime.fromisoformat(post["date"]).replace(tzinfo=UTC),
                offset=timedelta(0),
            )
            for post in record["posts"]
        ),
    )
    for record in _RECORDS
)
ABOUT: tuple[str, ...] = tuple(record["about"] for record in _RECORDS)
"""A line on each of the demos."""
LAST_APPOINTMENTS = tuple(
    date.fromisoformat(day) if (day := record.get("last_appointment")) else None
    for record in _RECORDS
)
