"""What ``compare_groups`` returns."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .figures import Figure, figure_frame, figure_lines

if TYPE_CHECKING:
    import pandas as pd

FORMAT = "phraselens-groups"
VERSION = 1
CHANCE = 0.05
"""A phrase with a larger q could be typical by chance."""
AXES = {
    "score": "Mean score, and share of posts flagged",
    "situation": "Share of posts in the situation",
    "sign": "Share of posts with the sign present",
}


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
        import pandas as pd

        parts = (*self.figures.items(), *self.differences.items())
        frame = pd.concat(figure_frame("group", rows).assign(kind=kind) for kind, rows in parts)
        frame.insert(2, "kind", frame.pop("kind"))
        group = frame["group"].where(frame["minus"] == "")
        sizes = {"posts": group.map(self.posts), "people": group.map(self.people)}
        frame = frame.assign(**{name: size.astype("Int64") for name, size in sizes.items()})
        return frame.reset_index(drop=True)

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
        from .charts import dot_chart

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
        return {"format": FORMAT, "version": VERSION, **asdict(self)}

    def __repr__(self) -> str:
        sizes = (f"{g}: {n:,} posts of {self.people[g]:,} people" for g, n in self.posts.items())
        lines = [f"By {self.by}, with {self.model}. In brackets: 95% intervals.", *sizes]
        figures = [figure for kind in self.figures for figure in self.shown(kind)]
        lines += figure_lines([*figures, *self.differences["score"]])
        for group in self.posts:
            own = (phrase for phrase in self.typical if phrase.group == group)
            listed = [f"“{phrase.phrase}”{'?' * (phrase.q > CHANCE)}" for phrase in own]
            lines.append(f"Typical of {group}: {', '.join(listed) or 'no phrase'}")
        lines += ["A phrase with ? could be typical by chance."] * any(
            phrase.q > CHANCE for phrase in self.typical
        )
        return "\n".join([*lines, *(f"Warning: {warning}" for warning in self.warnings)])
