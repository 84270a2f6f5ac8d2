"""What ``evaluate`` and ``train`` return: models' figures, and the differences between them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..classifiers.classifier import Classifier
from .figures import Figure, figure_frame, figure_lines

if TYPE_CHECKING:
    import pandas as pd

FORMAT = "phraselens-evaluation"
TRAINING_FORMAT = "phraselens-training"
VERSION = 1
MAJORITY = "majority class"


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
        return figure_frame("model", (*self.figures, *self.differences)).assign(
            posts=self.posts, people=self.people
        )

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
        from .charts import dot_chart
        from .files import write_files

        tables = {"models": self.to_frame()}
        charts = {"models": dot_chart(self.figures, "Value")}
        if len(self.models) > 1:
            tables["disagreements"] = self.disagreements_frame()
            paired = (figure for figure in self.differences if figure.minus != MAJORITY)
            charts["model-differences"] = dot_chart(paired, "Paired difference")
        return write_files(Path(folder), tables, charts)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON, with the format's name and version."""
        return {"format": FORMAT, "version": VERSION, **asdict(self)}

    def __repr__(self) -> str:
        of = f" (people or groups: {self.people:,})" if self.people < self.posts else ""
        positive = "no labels" if self.positives is None else f"{self.positives:,} positive"
        lines = [f"{self.posts:,} posts{of}, {positive}. In brackets: 95% intervals."]
        lines += figure_lines((*self.figures, *self.differences))
        if len(self.models) > 1:
            lines.append(f"The models disagree on {len(self.disagreements):,} posts.")
        return "\n".join([*lines, *(f"Warning: {warning}" for warning in self.warnings)])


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
            "format": TRAINING_FORMAT,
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
        return "\n".join([*figures, *(f"Warning: {warning}" for warning in self.warnings)])
