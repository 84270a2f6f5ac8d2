"""What ``evaluate``, ``train`` and ``compare_groups`` return. pandas and Altair load when used."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..classifiers.classifier import Classifier
from .figures import Figure

if TYPE_CHECKING:
    import pandas as pd

VERSION = 1
MAJORITY = "majority class"
CHANCE = 0.05
"""A phrase with a larger q could be typical by chance."""
AXES = {
    "score": "Mean score, and share of posts flagged",
    "situation": "Share of posts in the situation",
    "sign": "Share of posts with the sign present",
}


@dataclass(frozen=True)
class Disagreement:
    """A post that one model flags and another does not."""

    where: str
    person: str | None
    label: bool | None
    scores: Mapping[str, float]
    text: str


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Figures with 95% intervals, from resampling people."""

    models: Mapping[str, str]
    """Each model's checksum, by name."""
    posts: int
    people: int
    positives: int | None
    """``None`` for a table with no labels."""
    figures: tuple[Figure, ...]
    differences: tuple[Figure, ...]
    """Each later model less the first, and each model's accuracy less the majority class's."""
    disagreements: tuple[Disagreement, ...]
    """The widest gap first."""
    overlap: Mapping[str, int | None]
    """How many of the posts each model was trained on, where it keeps a record."""
    warnings: tuple[str, ...]

    def figure(self, measure: str, model: str | None = None) -> Figure:
        """Such as ``figure("AUC")``, by default of the first model."""
        by_name = {(figure.subject, figure.measure): figure for figure in self.figures}
        return by_name[model or next(iter(self.models)), measure]

    def to_frame(self) -> "pd.DataFrame":
        """A row a figure. The differences come last, and have ``minus`` filled in."""
        frame = _figure_frame("model", (*self.figures, *self.differences))
        return frame.assign(posts=self.posts, people=self.people)

    def disagreements_frame(self) -> "pd.DataFrame":
        """A row a post, with a column of scores for each model."""
        import pandas as pd

        rows = [
            (row.where, row.person, row.label, *row.scores.values(), row.text)
            for row in self.disagreements
        ]
        scores = (f"score_{name}" for name in self.models)
        return pd.DataFrame(rows, columns=["where", "person", "label", *scores, "text"])

    def save(self, folder: str | Path) -> list[Path]:
        """Write the tables as CSV and the charts as SVG and PNG. Disagreements hold posts."""
        from .files import dot_chart, write_files

        tables = {"models": self.to_frame()}
        charts = {"models": dot_chart(self.figures, "Value")}
        if len(self.models) > 1:
            tables["disagreements"] = self.disagreements_frame()
            paired = (figure for figure in self.differences if figure.minus != MAJORITY)
            charts["model-differences"] = dot_chart(paired, "Paired difference")
        return write_files(Path(folder), tables, charts)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {"format": "phraselens-evaluation", "version": VERSION, **asdict(self)}

    def __repr__(self) -> str:
        of = f" (people or groups: {self.people:,})" if self.people < self.posts else ""
        positive = "no labels" if self.positives is None else f"{self.positives:,} positive"
        lines = [f"{self.posts:,} posts{of}, {positive}. In brackets: 95% intervals."]
        lines += _figure_lines((*self.figures, *self.differences))
        if len(self.models) > 1:
            lines.append(f"The models disagree on {len(self.disagreements):,} posts.")
        return _summary(lines, self.warnings)


@dataclass(frozen=True, repr=False)
class Training:
    """A new model, and how it does on posts that it had not learnt from."""

    model: Classifier
    folder: Path
    held_out: Evaluation | None
    """``None`` where the table is too small to hold any posts out."""
    method: str
    """How the posts were held out, in a sentence."""
    warnings: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {
            "format": "phraselens-training",
            "version": VERSION,
            "model": self.model.name,
            "model_checksum": self.model.checksum,
            "label": vars(self.model.label).copy(),
            "held_out": self.held_out and self.held_out.to_dict(),
            "method": self.method,
            "warnings": list(self.warnings),
        }

    def __repr__(self) -> str:
        figures = [self.method, repr(self.held_out)] if self.held_out else []
        return _summary(figures, self.warnings)


@dataclass(frozen=True)
class Typical:
    """A phrase that more of a group's people use than of the others."""

    group: str
    phrase: str
    people: int
    share: float
    share_elsewhere: float
    p: float
    """One-sided, from Fisher's exact test."""
    q: float
    """The false discovery rate at which it would be listed, given all the phrases tried."""


@dataclass(frozen=True, repr=False)
class GroupComparison:
    """Means over posts, with 95% intervals from resampling people."""

    by: str
    posts: Mapping[str, int]
    people: Mapping[str, int]
    """Both by group."""
    figures: Mapping[str, tuple[Figure, ...]]
    """By kind: ``score``, ``situation`` and ``sign``."""
    differences: Mapping[str, tuple[Figure, ...]]
    typical: tuple[Typical, ...]
    model: str
    model_checksum: str
    context_set: str
    warnings: tuple[str, ...]

    def to_frame(self) -> "pd.DataFrame":
        """A row a figure. The differences come last, and have ``minus`` filled in."""
        parts = (*self.figures.items(), *self.differences.items())
        frame = _figure_frame("group", [figure for _, figures in parts for figure in figures])
        frame.insert(2, "kind", [kind for kind, figures in parts for _ in figures])
        group = frame["group"].where(frame["minus"] == "")
        sizes = {"posts": group.map(self.posts), "people": group.map(self.people)}
        return frame.assign(**{name: size.astype("Int64") for name, size in sizes.items()})

    def typical_frame(self) -> "pd.DataFrame":
        """A row a phrase."""
        import pandas as pd

        return pd.DataFrame(map(vars, self.typical), columns=[f.name for f in fields(Typical)])

    def shown(self, kind: str) -> list[Figure]:
        """The figures of a kind, without any situation or sign that no group has."""
        found = {figure.measure for figure in self.figures[kind] if figure.value or kind == "score"}
        return [figure for figure in self.figures[kind] if figure.measure in found]

    def charts(self) -> dict[str, Any]:
        """An Altair chart for each kind of figure that has anything to show."""
        from .files import dot_chart

        shown = {kind: self.shown(kind) for kind in self.figures}
        return {kind: dot_chart(figures, AXES[kind]) for kind, figures in shown.items() if figures}

    def save(self, folder: str | Path) -> list[Path]:
        """Write the tables as CSV and the charts as SVG and PNG."""
        from .files import write_files

        tables = {"groups": self.to_frame(), "typical-phrases": self.typical_frame()}
        charts = {f"{kind}-by-group": chart for kind, chart in self.charts().items()}
        return write_files(Path(folder), tables, charts)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {"format": "phraselens-groups", "version": VERSION, **asdict(self)}

    def __repr__(self) -> str:
        sizes = (f"{g}: {n:,} posts of {self.people[g]:,} people" for g, n in self.posts.items())
        lines = [f"By {self.by}, with {self.model}. In brackets: 95% intervals.", *sizes]
        figures = [figure for kind in self.figures for figure in self.shown(kind)]
        lines += _figure_lines([*figures, *self.differences["score"]])
        for group in self.posts:
            own = (phrase for phrase in self.typical if phrase.group == group)
            listed = [f"“{phrase.phrase}”{'?' * (phrase.q > CHANCE)}" for phrase in own]
            lines.append(f"Typical of {group}: {', '.join(listed) or 'no phrase'}")
        if any(phrase.q > CHANCE for phrase in self.typical):
            lines.append("A phrase with ? could be typical by chance.")
        return _summary(lines, self.warnings)


def _figure_frame(subject: str, figures: Iterable[Figure]) -> "pd.DataFrame":
    """``subject`` names the first column."""
    import pandas as pd

    frame = pd.DataFrame(map(vars, figures)).astype(dict.fromkeys(("value", "low", "high"), float))
    frame = frame[["subject", "minus", "measure", "value", "low", "high"]]
    return frame.rename(columns={"subject": subject})


def _figure_lines(figures: Sequence[Figure]) -> list[str]:
    """Under each subject, a line a measure."""
    width = max(len(figure.measure) for figure in figures)
    blocks: dict[str, list[str]] = {}
    for figure in figures:
        blocks.setdefault(figure.heading, []).append(f"  {figure.measure:{width}}  {figure}")
    return [line for heading, lines in blocks.items() for line in (heading, *lines)]


def _summary(lines: Iterable[str], warnings: Iterable[str]) -> str:
    return "\n".join([*lines, *(f"Warning: {warning}" for warning in warnings)])
