import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_api_pages_examples_run(tmp_path):
    blocks = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL
    )
    ran = subprocess.run(
        [sys.executable, "-c", "\n".join(blocks)], capture_output=True, cwd=tmp_path
    )
    assert (ran.returncode, ran.stderr, b"money" in ran.stdout) == (0, b"", True)


def test_links_between_the_docs_lead_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert [link for link in links if not link.exists()] == []


def test_the_table_of_classifiers_is_the_stored_evidence():
    page = (ROOT / "docs/figures.md").read_text("utf-8").replace("*", "")
    for name in ("transformer", "bnb", "mnb", "svm", "mlp"):
        found = json.loads((ROOT / f"models/{name}/evidence/classifier.json").read_bytes())
        figures = [found["stress"][key] for key in ("f1", "accuracy", "calibration_error")]
        cells = " | ".join(f"{value:.3f}" for value in (*figures, found["context"]["accuracy"]))
        assert f"| {name} | {cells} |" in page


def test_the_readmes_figures_on_stress_are_the_stored_evidence():
    page, evidence = (ROOT / "README.md").read_text("utf-8"), ROOT / "models/transformer/evidence"
    stress = json.loads((evidence / "classifier.json").read_bytes())["stress"]
    causes = json.loads((evidence / "causes-contexts2.json").read_bytes())["rows"][0]
    assert f"F1 {stress['f1']:.3f} and accuracy {stress['accuracy']:.3f}" in page
    assert f"{causes['lift']:.2f} times" in page
