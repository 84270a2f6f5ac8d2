"""How often the language test calls short posts foreign: python benchmarks/language.py FOLDER

The folder holds the everyday tables. Every second post of 3 to 10 words was kept out of the choice
of thresholds, and only those are used. The tables are not purely English, so each figure is an
upper bound on the errors.
"""

import sys
from pathlib import Path

import pandas as pd

from phraselens.core.text.language import foreign

MIXED = ("dota-chat", "hinglish-tweets", "nus-sms")
"""These sources hold much writing in other languages, and stay out of the total."""

rows = {}
for table in sorted(Path(sys.argv[1]).glob("*.csv.gz")):
    texts = pd.read_csv(table, dtype=str, keep_default_na=False)["text"]
    short = texts[texts.str.split().str.len().between(3, 10)].iloc[1::2]
    rows[table.name.removesuffix(".csv.gz")] = len(short), sum(map(foreign, short))
found = pd.DataFrame.from_dict(rows, orient="index", columns=["posts", "foreign"])
found.loc["total"] = found.drop(list(MIXED)).sum()
print(found.assign(percent=100 * found["foreign"] / found["posts"]).query("posts > 50").round(2))
