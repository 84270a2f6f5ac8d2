import random

import pandas as pd

from core.training.recipes import composed, corpus, ranker_lines
from core.training.recipes import data as files
from core.training.signs.labelled import Label, LabelledText


def test_no_test_post_is_trained_on_and_a_part_has_one_forum(tmp_path):
    def posts(forum):
        words = ["".join(random.Random(f"{forum}{n}").choices("abcdef", k=9)) for n in range(60)]
        return pd.DataFrame({"subreddit": forum, "text": [f"{word} in{forum}" for word in words]})

    first, *others = composed.TARGET_FORUMS
    tables = {
        files.RMHD: pd.concat(map(posts, [first, "guns", "anxiety"])),
        files.ED_FORUMS: pd.concat(map(posts, others)),
        files.DIET: posts("diet"),
        files.GOEMOTIONS: posts("comments"),
    }
    for name, table in tables.items():
        (tmp_path / name).parent.mkdir()
        table.to_csv(tmp_path / name)
    train, test = composed.split(tmp_path, random.Random(0))
    for name in train:
        assert len({*train[name], *test[name]}) == len(train[name]) + len(test[name]) == 60
        assert {corpus.by_text(text).part for text in test[name]} == {corpus.TEST}
    parts = [composed.for_training(train, part, random.Random(0)) for part in range(3)]
    for forum, part in zip(composed.TARGET_FORUMS, parts, strict=True):
        assert {text.split()[1] for text in part["target"]} == {f"in{forum}"}
    assert not set(parts[0]["diet"]) & set(parts[1]["diet"])


def test_only_the_writers_present_sign_makes_a_line_positive():
    def line(text, *signs):
        return LabelledText(text, tuple(Label(*sign, 0, 1) for sign in signs), "family")

    written = [
        line("own", ("suicide", "present"), ("suicide", "past")),
        line("over", ("suicide", "past")),
        line("theirs", ("suicide", "other")),
        line("harmless"),
        line("near", ("hopelessness", "present")),
    ]
    lines = ranker_lines.lines_about(["suicide"], written, ["hopelessness"])
    assert lines == (["own"], ["over", "theirs", "harmless"], [])


def test_a_buried_line_keeps_its_label_and_stands_whole_among_comments():
    lines = ranker_lines.Lines(["OWN line."], ["ALIKE line."], ["plain", "plainer"])
    comments = [f"comment{number}" for number in range(40)]
    for buried in (0, 1):
        rows = list(composed.written_histories("x", lines, comments, random.Random(0), buried))
        (own,) = [text for _, _, text, label in rows if label]
        (alike,) = [(person, text) for _, person, text, _ in rows if "ALIKE line." in text]
        assert "OWN line." in own
        assert alike[0] == 0
        assert ("comment" in own) == ("comment" in alike[1]) == bool(buried)
