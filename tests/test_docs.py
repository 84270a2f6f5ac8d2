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


def numbers_in(text):
    """Each number as it is written, but for the 1 of "F1"."""
    return set(re.findall(r"(?<![\w.,])\d+(?:[.,]\d+)*%?", text))


def headline(topic):
    """The numbers in one of the README's headline figures."""
    return numbers_in(headlines()[topic])


def headlines():
    section = (ROOT / "README.md").read_text("utf-8").split("## Headline figures")[1]
    return dict(re.findall(r"^- \*\*(\w+):\*\*(.*(?:\n  .*)*)", section.split("\n## ")[0], re.M))


def evidence(model, name):
    return json.loads((ROOT / f"models/{model}/evidence/{name}.json").read_bytes())


def test_each_of_the_readmes_headline_figures_has_a_test():
    assert list(headlines()) == ["Signs", "Stress", "Phrases", "Posts"]


def test_the_readmes_figures_on_signs_are_the_stored_evidence():
    rates = {f["name"]: f["reader"]["value"] for f in evidence("signs", "signs-posts")["figures"]}
    alarms = {f"{1000 * rates[name]:.1f}" for name in ("everyday", "everyday-long")}
    assert headline("Signs") == {f"{rates['crisis-shown']:.0%}", "1,000", *alarms}


def test_the_readmes_figures_on_stress_are_the_stored_evidence():
    stress, papers = evidence("transformer", "classifier")["stress"], "0.82"
    assert headline("Stress") == {f"{stress['f1']:.3f}", f"{stress['accuracy']:.3f}", papers}


def test_the_readmes_figures_on_phrases_are_the_stored_evidence_and_the_benchmarks():
    lift = evidence("transformer", "causes-contexts2")["rows"][0]["lift"]
    page = (ROOT / "docs/figures.md").read_text("utf-8")
    closed = re.findall(r"^\| m\w+, \w*dependent .* ([\d.]+)% \| [\d.]+% \|$", page, re.M)
    seconds = re.search(r"with the plain preset, median \| ([\d.]+) s", page)[1]
    assert headline("Phrases") == {f"{int(min(map(float, closed)))}%", seconds, f"{lift:.2f}"}


def test_the_readmes_figures_on_rankers_are_the_stored_evidence():
    composed = [evidence(name, "attention") for name in ("eating-disorder", "suicide-risk")]
    users = evidence("suicide-risk", "attention-users")
    aucs = {f"{result['facts']['auc']:.2f}" for result in (*composed, users)}
    lengths = numbers_in(composed[0]["about"].split(". ")[0])
    assert headline("Posts") == {*aucs, *lengths, str(users["facts"]["count"])}
