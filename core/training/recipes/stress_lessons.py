"""What the transformer's heads learn from: people's labels, ordinary posts and our own labels."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from ..own_data import OWN_DATA
from ..posts.causes import MarkedPost
from ..posts.examples import STRESS, LabelledPost, TaughtText, random_span
from ..posts.refit import MARKED, NAMED
from ..signs.written import TRAINING, read_written
from . import stress_tables
from .corpus import SOURCES, real_posts, training_rows
from .data import EMOTIONS, read

Item = TypeVar("Item")
AREAS = "stressors"
CONTEXTS = (*sorted(stress_tables.AREAS_OF_LIFE.values()), "abuse", "loneliness", "loss")

FORUM_AREAS = {
    **dict.fromkeys(("domesticviolence", "survivorsofabuse"), ("abuse", "family")),
    **dict.fromkeys(("assistance", "food_pantry"), ("money", "work", "health")),
    **dict.fromkeys(("homeless", "almosthomeless"), ("money", "work", "family")),
    "relationships": ("relationships", "family"),
}
SIGN_AREAS = {
    ("abuse", "present"): "abuse",
    ("abuse", "past"): "abuse",
    ("isolation", "present"): "loneliness",
}
DISTRESSED = {(sign, "present") for sign in ("hopelessness", "isolation", "suicide")}
WRITTEN = OWN_DATA / "stress" / "written.tsv"
CALM_LINES = ("calm", "life", "plain")
"""The sign reader's files in which a line with no sign is also an untroubled one."""
NOT_PRESUMED = ("everyday/family-school-work", "everyday/teenagers")
"""Everyday sources in which stress is too common to presume that a post shows none."""
PLEASED = {"joy", "love", "excitement", "relief", "pride", "gratitude", "optimism", "admiration"}
"""GoEmotions' labels for a writer who is not stressed, whatever words they use."""
COUNTS = {
    "presumed": 4000,
    "pleased": 2500,
    "calm": 2500,
    "distressed": 1000,
    "sign areas": 400,
    "stressors": 4500,
}
SPANS, WRITTEN_TIMES, LABELLED_TIMES = 1200, 3, 2
MARKED_WORDS, WHOLE_WORDS = 400, 130
"""The longest posts of CAMS whose marks are learned from, and the longest that are read whole."""
STRESS_OF = {"yes": 0.95, "unlikely": 0.3, "no": 0.03}
"""The chance of stress that each of our own labels stands for."""
FEELING_MARKED = 0.45
"""Below the half that stands for a clause marked as much as its post."""

_TROUBLED = re.compile(
    r"(?i)stress|anxi|panic|worr|scar(?:ed|y)|afraid|terrif|nervous|depress|\bsad|\bcr(?:y|ie)"
    r"|upset|angry|furious|frustrat|\bhate|lonel|alone|hopeless|miserab|overwhelm|struggl|awful"
    r"|horribl|terribl|devastat|ashamed|guilt|embarrass|suicid|\bdie|death|passed away|abus|\brape"
    r"|hurt|pain|\bsick|cancer|fired|\blost|broke|can.?t|exhaust|desperat|\bfeel|\bfelt|cheat|dread"
)
"""An everyday post with none of these is presumed to show no stress."""


def lessons(data: Path) -> list[TaughtText]:
    """Dreaddit's and CAMS's training posts, a draw of the rest, and our own lines several times."""
    rng = np.random.default_rng(0)
    labelled = stress_tables.labelled(data, stress_tables.TRAINING_LABELS)
    pools = {"presumed": _presumed(data, rng), "pleased": _pleased(data), **_sign_lines()}
    pools["stressors"] = [*_stressors(stress_tables.stressors(data)["train"])]
    segments = stress_tables.dreaddit(data)[0]
    short = [each for name, count in COUNTS.items() for each in _draw(pools[name], count, rng)]
    short += [*_written()] * WRITTEN_TIMES + [*_judged(labelled, 1)] * LABELLED_TIMES
    return [
        *map(_segment, segments),
        *(TaughtText(random_span(post.text, rng), {}) for post in _draw(segments, SPANS, rng)),
        *_passages(labelled),
        *_marks(stress_tables.causes(data)["train"]),
        *(_retyped(each, rng) for each in short),
    ]


def _segment(post: LabelledPost) -> TaughtText:
    """A stressed post's forum narrows down its area of life."""
    if post.stressed and (areas := FORUM_AREAS.get(post.context or "")):
        return TaughtText(post.text, {NAMED: _chance(0.9, 0.2)}, 1, _one_of(areas, 0.1))
    return TaughtText(post.text, {})


def _marks(table: pd.DataFrame) -> Iterator[TaughtText]:
    """Readers marked more of some posts than of others, so a clause is set against its own post."""
    for post in map(MarkedPost, table.text, table.cause_words):
        if len(post.text.split()) <= MARKED_WORDS and (whole := post.marked.mean()):
            for text, share in post.clauses():
                yield TaughtText(text, {MARKED: _chance(float(1 + share - whole) / 2)})


def _passages(labelled: pd.DataFrame) -> Iterator[TaughtText]:
    """CAMS's posts were labelled whole. Such a post is about one of the areas of its clauses."""
    for _, clauses in labelled[labelled.source == "cams"].groupby("row"):
        text, areas = " ".join(clauses.text), set(clauses.area) & set(CONTEXTS)
        if len(text.split()) <= WHOLE_WORDS:
            named = _chance(0.95 if areas else 0.05, 0.5)
            yield TaughtText(text, {NAMED: named}, 1, _one_of(areas, 0.5))


def _judged(table: pd.DataFrame, weight: float) -> Iterator[TaughtText]:
    """Our own labels. "-" is no label, and the area "other" is a trouble outside the ten."""
    for text, area, stressed in zip(table.text, table.area, table.stressed, strict=True):
        targets = {} if area in ("-", "other") else _area(area if area in CONTEXTS else None)
        if stressed in STRESS_OF:
            targets[STRESS] = _chance(STRESS_OF[stressed])
        yield TaughtText(text, targets, weight)


def _written() -> Iterator[TaughtText]:
    """CAMS's readers often marked despair. Our lines teach the gate that a feeling is no cause."""
    table = pd.read_csv(WRITTEN, sep="\t")
    feelings = (table.area == "none") & (table.stressed == "yes")
    for line, feeling in zip(_judged(table, 1.5), feelings, strict=True):
        marked = {MARKED: _chance(FEELING_MARKED)} if feeling else {}
        yield replace(line, targets={**line.targets, **marked})


def _stressors(table: pd.DataFrame) -> Iterator[TaughtText]:
    """Raters gave each sentence a severity of up to 10. A slight annoyance is not stress."""
    for text, label, severity in zip(table.text, table.top_label, table.avg_severity, strict=True):
        stress = float(np.interp(float(severity), (0, 2, 4, 6), (0.03, 0.3, 0.7, 0.93)))
        area = _area(stress_tables.AREAS_OF_LIFE.get(label), 0.3 if label == "Other" else 1)
        yield TaughtText(text, {STRESS: _chance(stress, 0.5), **area})


def _sign_lines() -> dict[str, list[TaughtText]]:
    """The lines that were written for the sign reader also say who is calm, and who is not."""
    files = sorted(file for kind in CALM_LINES for file in TRAINING.glob(f"{kind}-*.txt"))
    lines = (line.partition("\t") for f in files for line in f.read_text("utf-8").splitlines())
    calm = [_calm(text.replace("\\n", "\n")) for labels, _, text in lines if labels == "none"]
    signs = [
        (line.text, (line.labels[0].concept, line.labels[0].status))
        for line in read_written(TRAINING)
        if len(line.labels) == 1
    ]
    stressed = {STRESS: _chance(STRESS_OF["yes"])}
    return {
        "calm": calm,
        "distressed": [TaughtText(text, stressed) for text, sign in signs if sign in DISTRESSED],
        "sign areas": [TaughtText(t, _area(SIGN_AREAS[s])) for t, s in signs if s in SIGN_AREAS],
    }


def _presumed(data: Path, rng: np.random.Generator) -> list[TaughtText]:
    """As many posts from each everyday source, or the opening words of the long ones."""
    posts = defaultdict(list)
    for source, row in training_rows(data):
        posts[source].append(real_posts(data, source)[row].text)
    return [
        _calm(" ".join(text.split()[: rng.integers(12, 60)]))
        for source, texts in posts.items()
        if source.startswith("everyday/") and source not in NOT_PRESUMED
        for text in _draw(texts, 1200, rng)
        if not _TROUBLED.search(text)
    ]


def _pleased(data: Path) -> list[TaughtText]:
    """Comments about the writer, to which raters gave only pleasant emotions."""
    table = read(data, EMOTIONS)
    texts, labels = list(table.text), list(table.label)
    return [
        _calm(texts[row])
        for source, row in training_rows(data)
        if SOURCES[source] == EMOTIONS
        and set(re.findall(r"\w+", labels[row])) <= PLEASED
        and re.search(r"(?i)\b(?:i|my|me)\b", texts[row])
    ]


def _calm(text: str) -> TaughtText:
    return TaughtText(text, {STRESS: _chance(0.02), **_area(None, 0.4)})


def _area(area: str | None, weight: float = 1) -> dict[str, tuple[float, ...]]:
    """A text that names no area teaches doubt: "I feel awful" is tied to no situation."""
    if area is None:
        even = (0.2 * weight / len(CONTEXTS),) * len(CONTEXTS)
        return {NAMED: _chance(0.03, weight), AREAS: even}
    return {NAMED: _chance(0.97, weight), **_one_of([area], weight)}


def _one_of(areas: Collection[str], weight: float) -> dict[str, tuple[float, ...]]:
    return {AREAS: tuple(weight * (name in areas) for name in CONTEXTS)}


def _chance(yes: float, weight: float = 1) -> tuple[float, float]:
    return weight * (1 - yes), weight * yes


def _retyped(line: TaughtText, rng: np.random.Generator) -> TaughtText:
    """So that a line's last stop does not give its source away."""
    return replace(line, text=line.text.rstrip(".")) if rng.random() < 0.3 else line


def _draw(items: Sequence[Item], count: int, rng: np.random.Generator) -> list[Item]:
    return [items[index] for index in rng.permutation(len(items))[:count]]
