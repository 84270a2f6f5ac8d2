"""Model folders that hold evidence as version 1 first wrote it."""

import shutil

from core.registry.evidence import read_evidence
from tests.ranking.toy import FIXTURES, TINY


def old_folder(folder, ranker=False):
    shutil.copytree(TINY if ranker else FIXTURES / "models-v1/mnb", folder)
    (folder / "evidence").mkdir(exist_ok=True)
    for name in ["pilot"] if ranker else ["explanations", "comparison"]:
        shutil.copy(FIXTURES / f"evidence-v1/{name}.json", folder / "evidence")
    return folder


def with_old_result(tmp_path, kind):
    """A folder, and its result of this kind. The ranker's was stored with --name pilot."""
    ranker = kind.KIND == "attention"
    folder = old_folder(tmp_path / "old", ranker)
    return folder, read_evidence(folder, kind, "pilot" if ranker else None)
