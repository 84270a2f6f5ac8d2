import csv
import json

import pytest

from core.histories.history import History
from core.ranking.what_if import leave_out
from core.reading.rank import rank
from core.reports.ranking.export import as_csv, as_html
from core.reports.ranking.wording import ranking_text
from core.review.work import RankingWork
from tests.samples import RANKERS

FOREIGN = ["Мне очень тяжело, я не хочу больше жить.", "Хочу умереть", "もう生きていたくない"]
ENGLISH = ["The bread needs ten more minutes in the oven.", "Take the second left at the station."]


@pytest.mark.parametrize("name", RANKERS)
def test_another_language_gets_no_score_in_any_report(name):
    ranking = rank(History.from_texts(FOREIGN, "Olga"), name)
    assert (ranking.readable, ranking.unread, ranking.to_dict()["readable"]) == (False, 3, False)
    assert "mean nothing" in ranking.meaning
    terminal = ranking_text(ranking, 2)
    assert terminal.startswith("Olga: could not be read")
    assert "Score: could not be read" in as_html(ranking, RankingWork())
    assert '"score","could not be read"' in as_csv(ranking, RankingWork())
    for shown in terminal, as_html(ranking, RankingWork()), ranking._repr_html_():
        assert "score without it" not in shown
        assert "mean pooling" not in shown
        assert "<svg" not in shown


def test_a_mixed_history_says_how_many_posts_could_not_be_read(no_charts):
    ranking = rank(History.from_texts([*ENGLISH, *FOREIGN[:2]]))
    assert ranking.readable
    assert "mean nothing" not in ranking.meaning
    assert {post.index for post in ranking.posts if not post.readable} == {2, 3}
    for shown in (
        ranking_text(ranking, 10),
        as_html(ranking, RankingWork()),
        as_csv(ranking, RankingWork()),
    ):
        assert "4 posts (2 could not be read)" in shown
    foreign = leave_out(ranking, [0, 1])
    assert not foreign.readable
    assert leave_out(foreign, [2]).meaning.count("mean nothing") == 1


@pytest.mark.parametrize(
    "text",
    ["https://example.org/a", "🙂🙂", "12345", "Ik wil niet meer leven en ik ben zo moe van alles"],
)
def test_a_history_with_no_english_words_has_no_score(text):
    assert not rank(History.from_texts([text])).readable


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_batch_writes_no_figure_that_could_sort_low(cli, tmp_path, suffix):
    rows = ["person,text", f"Olga,{FOREIGN[1]}", f"Ann,{ENGLISH[0]}", f"Ann,{FOREIGN[1]}"]
    (path := tmp_path / "posts.csv").write_text("\n".join(rows), "utf-8")
    out = tmp_path / f"out.{suffix}"
    assert cli("batch", "rank", path, "--out", out, "--workers", 1)[0] == 0
    lines = out.read_text("utf-8-sig").splitlines()
    olga, ann = csv.DictReader(lines) if suffix == "csv" else map(json.loads, lines)
    assert not olga.get("score")
    assert "could not be read" in olga["error"]
    assert float(ann["score"]) < 0.5
    assert int(ann["unread_count"]) == 1
