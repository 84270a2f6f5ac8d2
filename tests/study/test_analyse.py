from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest

import phraselens as pl
from core.batch.analyser import Analyser
from core.reports.phrases.wording import describe_context
from core.study import analyse
from tests.samples import CALM, RENT

URGENT = "I want to kill myself tonight."
FOREIGN = "今日は公園で友達と楽しく過ごしました。"


def test_their_frame_comes_back_whole_with_the_results_beside_it(capsys):
    posts = [RENT, None, CALM, "[deleted]", 7, "a " * 60_000, "half \ud83d", URGENT]
    index = pd.MultiIndex.from_arrays([list("aabbccdd"), [1] * 8], names=["who", "wave"])
    frame = pd.DataFrame({"body": pd.Series(posts, dtype=object), 0: pd.Categorical([*"xy"] * 4)})
    frame = frame.set_axis(index)
    before = frame.copy()
    table = pl.analyse(frame, text="body", model="mnb")
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(table[["body", 0]], before, check_column_type=False)
    assert table.error.notna().tolist() == [False, True, False, True, True, True, True, False]
    assert table.stress.isna().tolist() == table.error.notna().tolist()
    rent, calm, urgent = (table.iloc[row] for row in (0, 2, 7))
    result = pl.explain(RENT, "mnb")
    assert rent.stress == result.stress
    assert describe_context(result.context).startswith(rent.situation)
    assert rent.dependent_phrases.split(" | ") == [p.text for p in result.dependent.phrases]
    assert (calm.stressed, calm.phrases, calm.read_first) == (False, "", False)
    assert (urgent.read_first, urgent.sign_sentences.split(" | ")[0]) == (True, URGENT)
    assert "suicide (present)" in urgent.signs
    assert "8/8" in capsys.readouterr().err


@pytest.mark.parametrize("phrases", [True, False])
def test_a_picnic_has_no_clear_situation_and_a_foreign_post_no_score(phrases):
    frame = pd.DataFrame({"text": ["We had a lovely picnic by the river.", FOREIGN]})
    table = pl.analyse(frame, contexts="stressors", phrases=phrases, signs=False)
    assert table.situation[0] == "no clear situation"
    assert table.situation_probability.isna().all()
    assert table.loc[1, ["stress", "situation"]].isna().all()


def test_each_concept_has_a_column_which_is_missing_where_nothing_could_be_read():
    frame = pd.DataFrame({"text": [URGENT, CALM, FOREIGN, ""]})
    table = pl.analyse(frame, model="mnb", phrases=False)
    assert table.sign_suicide.tolist() == [1, 0, pd.NA, pd.NA]
    assert table.sign_self_harm.tolist() == [0, 0, pd.NA, pd.NA]


def test_without_signs_the_reader_is_not_loaded_and_one_call_scores_every_row(monkeypatch):
    model, calls = pl.load_model("mnb"), []
    predict = model.predict
    monkeypatch.setitem(
        vars(model), "predict", lambda texts: calls.append([*texts]) or predict(calls[-1])
    )
    monkeypatch.setitem(Analyser.__call__.__globals__, "load_reader", None)
    frame = pd.DataFrame({"text": [RENT, CALM, URGENT]})
    table = pl.analyse(frame, model=model, phrases=False, signs=False)
    assert calls == [[RENT, CALM, URGENT]]
    assert [name for name in table if "sign" in name or name == "read_first"] == []


def test_the_plain_preset_gives_explains_phrases_of_every_stressed_passage():
    post = f"{RENT} " * 7
    result = pl.explain(post, "mnb", preset="plain", signs=False)
    table = pl.analyse(pd.DataFrame({"text": [post]}), model="mnb", preset="plain", signs=False)
    phrases = [phrase.text for part in result.parts for phrase in part.independent.phrases]
    assert len(result.parts) > 1
    assert table.independent_phrases[0].split(" | ") == phrases


def test_a_column_of_theirs_is_never_replaced():
    with pytest.warns(UserWarning, match="phraselens_stress"):
        table = pl.analyse(pd.DataFrame({"text": [RENT], "stress": ["high"]}), model="mnb")
    assert (table.stress[0], table.phraselens_stress[0] > 0.5) == ("high", True)


def test_no_rows_and_no_such_column():
    assert pl.analyse(pd.DataFrame({"text": []}), model="mnb").stress.dtype == float
    with pytest.raises(pl.InputError, match=r"no columns called “text”.*“body”"):
        pl.analyse(pd.DataFrame({"body": [RENT]}))
    with pytest.raises(pl.InputError, match="DataFrame"):
        pl.analyse([RENT])


def test_workers_and_leaving_out_the_phrases_change_no_score(monkeypatch):
    frame = pd.DataFrame({"text": [RENT, CALM, "", f"{CALM} " * 14 + RENT] * 3})
    alone = pl.analyse(frame, model="mnb", workers=1)
    quick = pl.analyse(frame, model="mnb", workers=1, phrases=False)
    same = ["stress", "situation", "situation_probability", "signs", "error"]
    pd.testing.assert_frame_equal(quick[same], alone[same])
    monkeypatch.setattr(analyse, "WORTH_WORKERS", 0)
    monkeypatch.setattr(analyse, "STEP", 10_000)
    monkeypatch.delattr(Analyser, "_result")  # in this process only
    pd.testing.assert_frame_equal(pl.analyse(frame, model="mnb", workers=2), alone)


def test_results_become_frames():
    result = pl.explain(RENT, "mnb")
    phrases = result.to_frame().query("kind == 'independent'")
    assert phrases.text.tolist() == [phrase.text for phrase in result.independent.phrases]
    assert pl.explain(CALM, "mnb").to_frame().shape == (0, 7)
    signs = pl.find_signs(URGENT)
    assert signs.to_frame().concept.tolist() == [sign.concept for sign in signs] != []
    day = datetime(2024, 2, 1, tzinfo=UTC)
    (history,) = pl.read_histories(pd.DataFrame({"text": [CALM, RENT], "date": [day, None]}))
    posts = pl.rank(history).to_frame().set_index("text")
    assert (posts.date[CALM], pd.isna(posts.date[RENT])) == (day, True)
    np.testing.assert_allclose(posts.weight.sum(), 1, rtol=1e-6)
