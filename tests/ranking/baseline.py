"""What the shipped rankers score today. After retraining them, run this and read the diff:

python -m tests.ranking.baseline
"""

import json
from pathlib import Path

import pytest

from core.evaluation.ranking.records import AttentionEvidence
from core.ranking.demos import DEMOS
from core.ranking.load import load_ranker
from core.reading.rank import rank
from core.registry.evidence import read_evidence, stored_names
from tests.samples import RANKERS

FILE = Path(__file__).with_suffix(".json")


def near(score, least):
    """A score as another processor may give it. The step multiplies eight-bit rounding, which
    moved scores on its slope by up to 0.55 in log-odds, so about 1 is allowed there."""
    return pytest.approx(score, abs=max(least, score * (1 - score)))


def figures(name):
    """Each demo's score, and the main figures of each stored result."""
    path = load_ranker(name).folder.path
    found = {f"score of {history.person}": rank(history, name).score for history in DEMOS}
    for test in stored_names(path, AttentionEvidence):
        result = read_evidence(path, AttentionEvidence, test)
        for figure in ("auc", "recall", "specificity"):
            found[f"{test}: {figure}"] = getattr(result.facts, figure)
        found[f"{test}: auc with mean pooling"] = result.against_mean_pooling.control
        found[f"{test}: agreement"] = result.agreement.attention.auc
        found[f"{test}: checks passed"] = sum(check.passed for check in result.checks)
    return {figure: round(value, 3) for figure, value in found.items()}


if __name__ == "__main__":
    FILE.write_text(json.dumps({name: figures(name) for name in RANKERS}, indent=1) + "\n")
