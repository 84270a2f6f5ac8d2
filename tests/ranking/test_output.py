import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from core.histories.history import History, Post
from core.reading.rank import rank
from core.reports.ranking.charts import timeline_panels, top_posts_chart
from core.reports.ranking.export import RANKING, as_html
from core.reports.ranking.wording import marked, ranking_text, score_text, share_text
from core.review.work import RankingWork
from tests.ranking.toy import TINY, people, write

HOSTILE = "<img src=x onerror=alert(1)> storm thunder \x1b[2J\n2. Post 9"


def test_the_command_prints_each_persons_top_posts(cli, tmp_path):
    data = write(people(2), tmp_path / "data")
    status, out, err = cli("rank", data, "--model", TINY, "--top", 2)
    assert status == 0
    assert "Read 12 posts of 2 people" in err
    assert out.count("of the attention") == 4
    assert "1. Post 2, 2 Jan 2024. Raises the score" in out
    assert "with mean pooling" in out
    assert "not for emergencies" in out
    records = json.loads(cli("rank", data, "--model", TINY, "--json")[1])
    assert records == [rank(history, TINY).to_dict() for history in people(2)]
    [first, _] = json.loads(cli("rank", data, "--model", TINY, "--json", "--top", 1)[1])
    assert (len(first["posts"]), first["post_count"]) == (1, 6)


def test_no_posts_gets_a_message_and_no_score(cli, tmp_path):
    path = tmp_path / "posts.csv"
    path.write_text("person,text\nAnn,storm\nBo,[deleted]\n")
    status, out, err = cli("rank", path, "--model", TINY)
    assert (status, "Bo has no posts" in err, "Bo" in out) == (0, True, False)
    path.write_text("person,text\n")
    assert cli("rank", path, "--model", TINY)[:2] == (2, "")


def test_text_stays_text():
    ranking = rank(History.from_texts([HOSTILE], "\x1b[31mA\nB"), TINY)
    [post] = ranking.posts
    assert "".join(piece.text for piece in marked(post)) == HOSTILE
    assert "<img" not in RANKING.ranked(post, 1)
    assert "&lt;b&gt;</mark>" in RANKING.ranked(replace(post, text="<b>", marks=((0, 3),)), 1)
    text = ranking_text(ranking, 10)
    assert "\x1b" not in text
    assert "\n2. Post" not in text


def test_an_only_post_shows_no_weight():
    ranking = rank(History.from_texts(["tea"]), TINY)
    for shown in ranking_text(ranking, 10), RANKING.ranked(ranking.posts[0], 1):
        assert "100%" not in shown
        assert "the only post" in shown


def test_a_report_is_still_written_where_its_charts_cannot_be_drawn(monkeypatch):
    monkeypatch.setattr("core.reports.shared.charts._DRAW", "raise SystemExit(1)")
    report = as_html(rank(History.from_texts(["storm gale", "tea book"]), TINY), RankingWork())
    assert "charts could not be drawn" in report
    assert "tea book" in report


def test_figures_never_round_to_certainty():
    assert [score_text(x) for x in (0.001, 0.5, 0.999)] == ["<0.01", "0.50", ">0.99"]
    assert [share_text(x) for x in (0.001, 0.5, 0.999)] == ["<1%", "50%", ">99%"]


@pytest.mark.parametrize("undated", [0, 1])
def test_a_long_timeline_is_thinned_but_keeps_the_top_post_and_the_final_score(undated):
    start = datetime(2024, 1, 1, tzinfo=UTC)
    posts = [
        Post("storm gale" if day == 1234 else "tea book", start + timedelta(days=day))
        for day in range(3000)
    ]
    ranking = rank(History("A", (*posts[::-1], *[Post("cat")] * undated)), TINY)
    score = timeline_panels(ranking)[0].to_dict()
    [rows] = score["datasets"].values()
    assert len(rows) < 500
    assert score["encoding"]["x"]["type"] == ("quantitative" if undated else "temporal")
    assert [row["when"] for row in rows] == sorted(row["when"] for row in rows)
    assert max(rows, key=lambda row: row["weight"])["date"] == "19 May 2027"
    assert rows[-1]["score"] == pytest.approx(ranking.score, abs=1e-4)
    assert "storm" not in json.dumps(score) + top_posts_chart(ranking, 7).to_json()
