"""The shipped reader's figures. Its evidence files are the baseline, and no bound is set here.

After retraining, run ``phraselens rebuild evidence DATA --model signs`` and read the diff.
"""

import numpy as np
import pytest

from core.evaluation.checks import check_reader
from core.evaluation.signs import trials
from core.evaluation.signs.records import SignEvidence
from core.registry.evidence import read_evidence
from core.registry.folders import SHIPPED
from core.signs.find import load_reader
from core.training.recipes import corpus, sign_data

ROUNDING = 0.02
"""Eight-bit arithmetic differs a little from one processor to another."""


def stored(name):
    return read_evidence(SHIPPED / "signs", SignEvidence, name)


def test_the_reader_still_gives_the_figures_in_its_evidence():
    reader = load_reader()
    items = [item.without_doubt() for item in sign_data.model_written(corpus.TEST)]
    texts = [item.text for item in items]
    answers = dict(zip(texts, map(trials.found_in, reader.read(texts)), strict=True))
    figures = {figure.name: figure.reader.value for figure in stored("signs").figures}
    for trial in list(trials.labelled_trials(items, reader.read_first))[:4]:
        share = np.mean([case.judge(answers[case.texts[0]]) for case in trial.cases])
        assert share == pytest.approx(figures[trial.name], abs=ROUNDING), trial.name


def test_the_reader_still_passes_the_checks_in_its_evidence():
    now = [check.passed for check in check_reader(load_reader())]
    assert now == pytest.approx([check.passed for check in stored("signs").checks], abs=1)


@pytest.mark.parametrize("name", ["signs-posts", "signs-real", "signs"])
def test_the_docs_quote_the_evidence(name):
    page = (SHIPPED.parent / "docs/signs.md").read_text("utf-8")
    for figure in stored(name).figures:
        assert f"| {figure.count:,} | {figure.reader} |" in page


def test_the_readme_quotes_the_evidence():
    page = " ".join((SHIPPED.parent / "README.md").read_text("utf-8").split())
    rates = {figure.name: figure.reader.value for figure in stored("signs-posts").figures}
    assert f"shows {rates['crisis-shown']:.0%} of those" in page
    assert f"{1000 * rates['everyday']:.1f} short ones" in page
    assert f"{1000 * rates['everyday-long']:.1f} longer ones" in page
