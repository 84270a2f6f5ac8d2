import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import phraselens as pl
from core.errors import InputError
from core.registry import catalogue
from core.registry.folders import SHIPPED
from core.registry.kinds import Role
from tests.ranking.toy import TINY

ROOT = Path(__file__).parents[1]
SAME = "assert core.errors.InputError is phraselens.InputError and core is phraselens.core"
OPEN_PAGES = """
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file(sys.argv[1], default_timeout=120).run()
for page in sys.argv[2:]:
    assert not app.switch_page(page).run().exception
print([name for name in sys.modules if "core.training" in name or name == "torch"])
"""


@pytest.mark.parametrize("order", ["core.errors, phraselens", "phraselens, core.errors"])
def test_the_package_has_one_identity_whichever_name_comes_first(order):
    subprocess.run([sys.executable, "-c", f"import {order}; {SAME}"], cwd=ROOT, check=True)


def test_opening_the_pages_loads_no_trainer():
    pages = [f"pages/{page.name}" for page in (ROOT / "pages").glob("*.py")]
    command = [sys.executable, "-c", OPEN_PAGES, ROOT / "app.py", *pages]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == "[]"


def test_every_shipped_folder_is_in_the_catalogue_with_the_default_first():
    listed = [name for role in Role for name in catalogue.names(role)]
    assert sorted(listed) == sorted(folder.name for folder in SHIPPED.iterdir())
    assert (pl.load_model().name, pl.load_ranker().name) == ("transformer", "eating-disorder")


def test_folders_with_the_same_encoder_share_one(tmp_path):
    copy = shutil.copytree(TINY, tmp_path / "copy")
    assert pl.load_ranker(copy) is not pl.load_ranker(TINY)
    assert pl.load_ranker(copy).encoder is pl.load_ranker(TINY).encoder
    assert pl.load_ranker(copy).encoder is not pl.load_ranker().encoder


def test_a_users_folder_gives_its_own_facts_and_never_passes_for_a_shipped_one(tmp_path):
    folder = shutil.copytree(TINY, tmp_path / "suicide-risk")
    entry = catalogue.find(folder, Role.RANKER)
    assert entry.title == pl.load_ranker(folder).name == "suicide-risk (own)"
    (folder / "facts.json").write_text(json.dumps({"title": "Ours", "about": {"Use": "A study"}}))
    assert (entry.title, entry.facts.about) == ("Ours (own)", {"Use": "A study"})
    (folder / "facts.json").write_text("[")
    assert entry.title == "suicide-risk (own)"
    with pytest.raises(InputError, match="damaged"):
        _ = entry.facts
