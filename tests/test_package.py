import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.samples import RENT, labelled_rows, write_table

ROOT = Path(__file__).parents[1]
PROGRAM = """
import json, socket, sys
socket.socket.connect = None  # no network
import phraselens as pl
from streamlit.testing.v1 import AppTest
result = pl.explain(sys.argv[1])
ranking = pl.rank(pl.History.from_texts([sys.argv[1], "A nice day."]))
sys.path.insert(0, pl.__path__[0])  # as `streamlit run` does
app = AppTest.from_file(pl.__path__[0] + "/app.py", default_timeout=60).run()
app.text_area[0].set_value(sys.argv[1])
next(button for button in app.button if button.label == "Explain").click().run()
shown = sum(button.label == "Reword" for button in app.button)
print(json.dumps({
    "file": pl.__file__,
    "works": [bool(result.dependent), len(ranking.posts), shown],
    "torch": "torch" in sys.modules,
}))
"""


def test_the_wheel_adds_one_name_and_runs_offline_from_any_folder_without_torch(tmp_path):
    builders = pytest.importorskip("hatchling.builders.wheel", reason="needs hatchling")
    (wheel,) = builders.WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path), versions=["standard"]
    )
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        archive.extractall(tmp_path / "site")
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"phraselens"}
    assert [name for name in names if ".streamlit" in name] == ["phraselens/.streamlit/config.toml"]
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM, RENT],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    found = json.loads(ran.stdout)
    assert Path(found["file"]).is_relative_to(tmp_path)
    assert (found["works"], found["torch"]) == ([True, 2, 1], False)


NO_TORCH = """
import sys
class Absent:
    def find_spec(self, name, *_):
        if name == "torch":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent())
from phraselens.core.cli.main import main
sys.exit(main())
"""


def test_without_torch_a_command_that_needs_it_says_so(tmp_path):
    table = write_table(tmp_path / "posts.csv", labelled_rows(40))
    command = [sys.executable, "-c", NO_TORCH, "train", "transformer", table, "--out", "mine"]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (ran.returncode, "needs PyTorch" in ran.stderr) == (2, True), ran.stderr
