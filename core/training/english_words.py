"""Writes the language test's word list: ``python -m core.training.english_words FOLDER``.

The folder holds tables of everyday writing, one a source, each with a ``text`` column. Only posts
of over ten words are used, so that shorter ones are left to measure the test on.
"""

import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import py3langid

from ..text.language import WORD_LIST, list_form, plain_words

FEWEST_POSTS, FEWEST_SOURCES = 10, 4


def common_words(folder: Path) -> list[str]:
    """The words that several sources use in posts that the identifier finds English."""
    posts: Counter[str] = Counter()
    sources: Counter[str] = Counter()
    for table in folder.glob("*.csv*"):
        found: Counter[str] = Counter()
        for text in pd.read_csv(table, dtype=str, keep_default_na=False)["text"]:
            if len(text.split()) > 10 and py3langid.classify(text[:200].lower())[0] == "en":
                found.update({word for word in plain_words(list_form(text)) if word.isascii()})
        posts.update(found)
        sources.update(found.keys())
    common = (w for w in posts if posts[w] >= FEWEST_POSTS and sources[w] >= FEWEST_SOURCES)
    return sorted([*common, "a", "i", "u"])


if __name__ == "__main__":
    WORD_LIST.write_text("\n".join(common_words(Path(sys.argv[1]))) + "\n", "utf-8")
