import random

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

import phraselens as pl
from core.batch.analyser import Analyser, RowResult
from core.classifiers.load import load_model
from core.study.groups import compare, groups_of
from core.study.table import PostTable
from core.study.typical import typical_phrases
from tests.samples import CALM, RENT
from tests.study.tables import saved

MODEL = load_model("mnb")


def waves_of(groups, people=()):
    return PostTable(["a post"] * len(groups), list(people), {"wave": groups}, "", [])


def compared(scores, groups, people, chances=(1, 0, 0)):
    results = [
        RowResult(score, dict(zip(MODEL.contexts, chances, strict=True))) for score in scores
    ]
    return compare(waves_of(list(groups), people), "wave", results, Analyser(MODEL, None, None))


@pytest.mark.parametrize(
    ("cells", "groups"),
    [
        (["NA", "EU", " ", "null"], ["NA", "EU", "", "null"]),
        (["1", "1.0", "2.00", "02", "2"], ["1", "1", "2", "2", "2"]),
        (["1", "2", "NA", "#N/A"], ["1", "2", "", ""]),
        (["1.0", "1", "later", "NA"], ["1", "1", "later", "NA"]),
    ],
)
def test_which_cells_make_a_group(cells, groups):
    assert groups_of(waves_of(cells), "wave") == groups


def test_near_equal_chances_make_no_situation_in_any_group():
    result = compared([0.1] * 4, "aabb", range(4), (0.36, 0.33, 0.31))
    shown = [(figure.measure, figure.value) for figure in result.shown("situation")]
    assert shown == [("no clear situation", 1)] * 2


def test_waves_of_the_same_people_are_paired():
    own = np.random.default_rng(0).uniform(0.1, 0.8, 40)
    scores, waves = [*own + 0.02, *own], ["wave 10"] * 40 + ["wave 2"] * 40
    paired = compared(scores, waves, [*range(1, 41)] * 2).differences["score"][0]
    apart = compared(scores, waves, range(1, 81)).differences["score"][0]
    assert (paired.subject, paired.minus) == ("wave 10", "wave 2")
    assert (paired.low, paired.value, paired.high) == pytest.approx((0.02,) * 3)
    assert apart.low < 0 < apart.high


def test_intervals_cover_the_truth_when_a_persons_posts_are_alike():
    rng, people = np.random.default_rng(0), np.repeat(np.arange(1, 61), 8)
    covered = 0
    for _ in range(30):
        scores = rng.uniform(0.2, 0.8, 61)[people] + rng.normal(0, 0.02, len(people))
        gap = compared(scores, map(str, people % 2), people.tolist()).differences["score"][0]
        covered += gap.low < 0 < gap.high
    assert covered >= 25  # resampling posts would cover about half


def test_a_planted_phrase_is_found_whole_and_one_persons_habit_is_not():
    rng, words = random.Random(0), [f"w{number}" for number in range(80)]
    texts = [" ".join(rng.choices(words, k=12)) for _ in range(80)]
    groups, people = ["a", "b"] * 40, np.arange(80)
    assert all(found.q > 0.05 for found in typical_phrases(texts, groups, people))
    for row in range(0, 40, 2):
        texts[row] += ". I can’t SLEEP"
    habit = ["my own catchphrase"] * 30
    found = typical_phrases(texts + habit, groups + ["b"] * 30, np.append(people, [1] * 30))
    (sure,) = (each for each in found if each.q < 0.05)
    assert (sure.group, sure.phrase, sure.share, sure.share_elsewhere) == (
        "a",
        "i can't sleep",
        0.5,
        0,
    )
    assert sure.p == pytest.approx(fisher_exact([[20, 20], [0, 40]], "greater").pvalue)


def test_the_command_gives_analyses_means_as_tables_and_charts(cli, tmp_path):
    posts = [RENT, f"{RENT} I want to kill myself.", CALM, CALM, "", RENT]
    frame = pd.DataFrame({"text": posts, "arm": ["<b>", "<b>", "=c", "=c", "=c", None]})
    table, out = saved(frame, tmp_path / "posts.csv"), tmp_path / "out"
    status, shown, _ = cli(
        "evaluate", "compare", table, "--by", "arm", "--model", "mnb", "--out", out
    )
    assert (status, "2 of 6 rows have no group or no post" in shown) == (0, True)
    figures = pd.read_csv(out / "groups.csv").query("minus.isna()").set_index(["group", "measure"])
    means = pl.analyse(frame, model="mnb", phrases=False).groupby("arm").stress.mean()
    assert figures.value["<b>", "mean stress"] == pytest.approx(means["<b>"])
    assert figures.value["<b>", "sign: suicide"] == 0.5
    assert figures.value["'=c", "sign: suicide"] == 0 < figures.high["'=c", "sign: suicide"]
    assert "&lt;b&gt;" in (out / "sign-by-group.svg").read_text()


def test_a_drawing_that_aborts_loses_neither_the_tables_nor_the_figures(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("core.reports.shared.charts._DRAW", "import os; os.kill(os.getpid(), 9)")
    table = saved(pd.DataFrame({"text": [RENT, CALM], "arm": ["a", "b"]}), tmp_path / "posts.csv")
    flags = ("--by", "arm", "--model", "mnb", "--out", tmp_path / "out")
    status, shown, err = cli("evaluate", "compare", table, *flags)
    assert status == 2
    assert "ulimit -v" in err
    assert "mean stress" in shown
    assert set(pd.read_csv(tmp_path / "out/groups.csv").group) == {"a", "b"}


@pytest.mark.parametrize(("by", "cause"), [("arm", "has 1."), ("n", "has 40."), ("x", "no column")])
def test_a_column_that_makes_no_groups_is_refused(by, cause):
    with pytest.raises(pl.InputError, match=cause):
        pl.compare_groups(pd.DataFrame({"text": RENT, "arm": "a", "n": range(40)}), by, model="mnb")
