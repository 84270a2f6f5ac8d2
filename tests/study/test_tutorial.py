import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest

from core.study.table import EXAMPLE

TUTORIAL = Path(__file__).parents[2] / "docs/tutorial.md"


def test_the_tutorial_goes_from_a_csv_to_its_figures(cli, tmp_path, monkeypatch):
    shutil.copy(EXAMPLE, tmp_path)
    monkeypatch.chdir(tmp_path)
    page, names = TUTORIAL.read_text("utf-8"), {}
    with pytest.warns(UserWarning, match="The table is small"):  # noqa: PT031
        for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
            if language == "python":
                exec(block, names)
            else:
                assert cli(*shlex.split(block)[1:])[0] == 0
    promised = re.findall(r"`(\w+/[\w-]+\.\w+)`", page)
    assert len(promised) == 4
    assert all(Path(name).stat().st_size for name in promised)
    rise = pd.read_csv("waves/groups.csv").query("minus == 'term' and measure == 'mean stress'")
    means = names["table"].groupby("wave").stress.mean()
    assert 0 < rise.low.item() < rise.value.item() == pytest.approx(means.exams - means.term)
    assert (names["training"].held_out.posts, names["training"].model.label.name) == (48, "strain")
    flags = ("--model", "mnb", "--model", "strain-model")
    assert "48 of these 72 posts" in cli("evaluate", "compare", "example.csv", *flags)[1]
