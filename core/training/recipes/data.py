"""The folder of public data that the recipes read. docs/data.md says how to fill it."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ...errors import InputError
from ..own_data import OWN_DATA

DREADDIT_TRAIN, DREADDIT_TEST = "dreaddit/dreaddit-train.csv", "dreaddit/dreaddit-test.csv"
CSSRS_USERS, CSSRS_POSTS = "cssrs/500_Reddit_users_posts_labels.csv", "cssrs/post_labels.csv"
RMHD = "rmhd/posts.csv"
ED_FORUMS = "ed-forums/posts.csv"
CAMS = "cams/posts.csv"
IRF = "irf/posts.csv"
LEXICON = "lexicon/terms.csv"
DIET = "diet/posts.csv"
GOEMOTIONS = "goemotions/comments.csv"
SAD = "sad/sentences.csv"
_EVERYDAY = (
    "aita covid-worry dota-chat empathetic-dialogues family-school-work food-body-hobbies "
    "gaming-forums goemotions hinglish-tweets isarcasm isear martial-arts-sport nus-sms "
    "parenting-recent reddit-everyday-recent reddit-titles-2019 relationship-advice slang-tweets "
    "teenagers tifu tweeteval-captions tweeteval-other ubuntu-irc youtube-comments "
)
_DISTRESS = (
    "abuse-forums addiction bipolar-schizophrenia counselchat-questions covidet "
    "depression-hashtag-tweets depression-tweets-labelled ed-forums ed-tweets ltedi-depression "
    "mood-anxiety-lonely offmychest sdcnl suicidal-short-lowercased suicidewatch-kaggle "
    "support-seekers-short "
)
EVERYDAY = tuple(f"everyday/{name}.csv.gz" for name in _EVERYDAY.split())
DISTRESS = tuple(f"distress/{name}.csv.gz" for name in _DISTRESS.split())
ABUSE_FORUMS = "distress/abuse-forums.csv.gz"
ISEAR = "everyday/isear.csv.gz"
EMOTIONS = "everyday/goemotions.csv.gz"

COLUMNS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*EVERYDAY, *DISTRESS), ("text",)),
    ABUSE_FORUMS: ("text", "label"),
    ISEAR: ("text", "label"),
    EMOTIONS: ("text", "label"),
    "everyday/nus-sms.csv.gz": ("text", "person"),
    "everyday/ubuntu-irc.csv.gz": ("text", "person"),
    DREADDIT_TRAIN: ("text", "label", "subreddit", "post_id", "confidence"),
    DREADDIT_TEST: ("text", "label", "subreddit"),
    CSSRS_USERS: ("User", "Post", "Label"),
    CSSRS_POSTS: ("user", "text", "label"),
    RMHD: ("subreddit", "text"),
    ED_FORUMS: ("subreddit", "text"),
    CAMS: ("text", "cause", "cause_words"),
    IRF: ("text", "belong", "belong_exp", "burden", "burden_exp"),
    LEXICON: ("construct", "term"),
    DIET: ("text",),
    GOEMOTIONS: ("text",),
    SAD: ("sentence", "top_label", "avg_severity"),
}
"""What each file must have. It may have more."""


def read(data: Path, file: str) -> pd.DataFrame:
    """A file's ``COLUMNS``, in that order and as text."""
    try:
        table = pd.read_csv(data / file, dtype=str, keep_default_na=False)
    except ValueError as error:
        raise InputError(f"{data / file} is not a CSV table in UTF-8.") from error
    if lacking := [name for name in COLUMNS[file] if name not in table]:
        raise InputError(f"{data / file} has no column {', '.join(lacking)}. See docs/data.md.")
    if table.empty:
        raise InputError(f"{data / file} has no rows. See docs/data.md.")
    return table[list(COLUMNS[file])]


def check(data: Path, files: Iterable[str]) -> None:
    """Refuse, before any long work, a folder that lacks a file or a column."""
    if not OWN_DATA.is_dir():
        raise InputError("The shipped models can be rebuilt only in a checkout, which has data/.")
    files = sorted(set(files))
    if missing := [file for file in files if not (data / file).is_file()]:
        raise InputError(
            f"The data folder {data} lacks {', '.join(missing)}. "
            "docs/data.md says how to get each file."
        )
    for file in files:
        read(data, file)
