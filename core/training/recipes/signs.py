"""The sign reader: a small encoder goes through the lessons, then revises what it gets wrong."""

import csv
import random
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import torch
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from ...arrays import Floats32
from ...signs.concepts import CONCEPTS, READ_FIRST
from ...signs.result import SignSettings
from ...text.rules import SIGNS_2
from ..loop import Recipe
from ..signs.fit import Trainer
from ..signs.labelled import LabelledText
from ..signs.lessons import SignLessons
from ..signs.misfit import misfits
from ..signs.network import SignNetwork
from ..signs.train import REHEARSAL, save_network, write_reader
from ..signs.variation import buried
from ..signs.words import fit_words
from . import corpus, sign_data
from .corpus import TEST, TRAIN, TUNING
from .data import CSSRS_POSTS, IRF, LEXICON, read
from .recipe import ModelRecipe
from .sign_data import WHOLE_POSTS, model_labelled, model_written

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DECISION = SignSettings(threshold=0.4, lean=0.5, firm=0.55, possible=0.08, calibration=(1, 0, 0))
REHEARSED = 1500
SHORT = 140
"""Characters."""
CLEAR = 0.1
"""No lesson with a greater misfit is buried, since a buried hint teaches false alarms."""


@dataclass(frozen=True)
class Pass:
    """A pass is shown the hard lessons that were made for it, and these shares of the others."""

    number: int
    learning_rate: float
    urgent: float
    """The share of the lessons that have a label of an urgent concept."""
    rest: float
    hard: float
    """The share of earlier passes' hard lessons."""
    plain: int
    """How many everyday posts are drawn beside them."""
    buried: int = 0
    """How many short lessons about an urgent concept are also shown inside an everyday post."""
    kept: float = 1.0
    """How much of its change to the weights is kept."""
    revises: bool = False
    """Whether it dwells on the lessons that the passes before it left unlearned."""

    @property
    def recipe(self) -> Recipe:
        return Recipe(ENCODER, 1, self.learning_rate, seed=self.number)

    def draw(self, data: Path, misfit: Mapping[str, float]) -> list[LabelledText]:
        """A lesson's misfit is added to its chance of being drawn."""
        rng = random.Random(self.number)
        first = sign_data.lessons(data, 0)
        shares = [(x, self.urgent if _is_urgent(x) else self.rest) for x in first]
        for earlier in range(1, self.number):
            shares += [(x, self.hard) for x in sign_data.hard_lessons(data, earlier)]
        drawn = [x for x, share in shares if rng.random() < share + misfit.get(x.text, 0)]
        clear = [x for x, _ in shares if _can_be_buried(x) and misfit.get(x.text, 0) < CLEAR]
        hosts = rng.sample(sign_data.hosts(data), self.buried)
        return [
            *drawn,
            *sign_data.hard_lessons(data, self.number),
            *map(buried, rng.sample(clear, self.buried), hosts, repeat(rng)),
            *sign_data.presumed_plain(data, self.number, self.plain),
        ]


PASSES = (
    Pass(1, 2.4e-4, 1.0, 0.55, 1.0, 12_000),
    Pass(2, 1.8e-4, 0.8, 0.33, 1.0, 12_000),
    Pass(3, 1.0e-4, 0.3, 0.06, 0.45, 2500, buried=2600, kept=0.5),
    Pass(4, 1.8e-4, 0.15, 0.08, 0.15, 8000, buried=900, revises=True),
    Pass(5, 1.2e-4, 0.15, 0.08, 0.2, 8000, buried=900, revises=True),
    Pass(6, 0.6e-4, 0.1, 0.05, 0.1, 6000, buried=600, revises=True),
    Pass(7, 0.7e-4, 0.12, 0.04, 0.15, 5000, buried=3400, kept=0.5),
    Pass(8, 1.8e-4, 0.5, 0.15, 0.35, 16_000, buried=3000, revises=True),
    Pass(9, 1.3e-4, 0.4, 0.1, 0.25, 14_000, buried=3000, revises=True),
    Pass(10, 0.6e-4, 0.2, 0.05, 0.2, 7000, buried=3400),
)
WORD_LESSONS = Pass(PASSES[-1].number, 0, 1.0, 1.0, 1.0, 200_000)


def _is_urgent(item: LabelledText) -> bool:
    return any(label.concept in READ_FIRST for label in item.labels)


def _can_be_buried(item: LabelledText) -> bool:
    sure = any(label.concept in READ_FIRST and not label.doubtful for label in item.labels)
    return sure and len(item.text) < SHORT and "\n" not in item.text


def new_trainer() -> Trainer:
    network = SignNetwork(PASSES[0].recipe, [*CONCEPTS])
    for module in network.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.0  # it costs a tenth of the time, and no lesson is seen often
    return Trainer(network, SIGNS_2)


def word_weights(trainer: Trainer, data: Path) -> dict[str, Floats32]:
    """They are cheap to fit, so they are shown every lesson and far more everyday posts."""
    return fit_words(trainer.asker, WORD_LESSONS.draw(data, {}), READ_FIRST)


def finish(network: Path, digest: str, data: Path, out: Path) -> None:
    """Calibrate on the tuning sources: labelled posts, and ordinary ones taken to state no sign."""
    lines = [item.text for item in model_written(TRAIN) if "\n" not in item.text]
    rehearsed = random.Random(0).sample(lines, REHEARSED)
    (network / REHEARSAL).write_text("".join(f"{line}\n" for line in rehearsed), "utf-8")
    ordinary = [LabelledText(text, (), "") for text in sign_data.ordinary(data, TUNING)]
    tuning = [*model_labelled(data, TUNING, WHOLE_POSTS), *ordinary]
    stages = [asdict(each.recipe) for each in PASSES]
    taught = SignLessons(sign_data.lessons(data, PASSES[-1].number), tuning)
    write_reader(network, taught, DECISION, stages, {"data_sha256": digest}, out)


def _train(data: Path, work: Path, out: Path) -> None:
    """Each pass keeps its checkpoint until the last has ended, so a stopped run resumes."""
    trainer, saved = new_trainer(), [work / f"signs-{each.number}.checkpoint" for each in PASSES]
    for each, file in zip(PASSES, saved, strict=True):
        misfit = {}
        if each.revises:
            misfit = misfits(trainer.network, sign_data.lessons(data, each.number - 1), work)
        before = parameters_to_vector(trainer.network.parameters()).detach()
        digest = trainer.fit(each.draw(data, misfit), None, each.recipe, file)
        after = parameters_to_vector(trainer.network.parameters()).detach()
        vector_to_parameters(before.lerp(after, each.kept), trainer.network.parameters())
    with TemporaryDirectory(dir=work) as network:
        save_network(trainer.network, Path(network), word_weights(trainer, data), details=True)
        finish(Path(network), digest, data, out)
    for file in saved:
        file.unlink()


def write_tables(data: Path, work: Path, part: str = TEST) -> None:
    """The texts of one part that was not trained on, as ``evaluate signs`` reads them."""
    cssrs, posts = read(data, CSSRS_POSTS), read(data, IRF)
    tables = {
        "written": _table(model_written(part)),
        "passages": _table(model_labelled(data, part)),
        "posts": _table(model_labelled(data, part, WHOLE_POSTS)),
        "cssrs": cssrs[[corpus.by_user("", user).part == part for user in cssrs.user]],
        "irf": posts[[corpus.by_text(text).part == part for text in posts.text]],
        "everyday": pd.DataFrame({"text": sign_data.ordinary(data, part)}),
    }
    (work / "signs").mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_csv(work / "signs" / f"{name}.csv", index=False, quoting=csv.QUOTE_ALL)


def _table(items: Iterable[LabelledText]) -> pd.DataFrame:
    rows = []
    for item in items:
        cells = ((x.concept, x.status, x.detail) for x in item.without_doubt().labels)
        rows += [(item.text, *each) for each in dict.fromkeys(cells) or [("none", "", "")]]
    return pd.DataFrame(rows, columns=["text", "concept", "status", "detail"])


_CONTROL = f"--lexicon {{data}}/{LEXICON} --held-out"
RECIPES = {
    "signs": ModelRecipe(
        (*corpus.SOURCES.values(), CSSRS_POSTS, LEXICON),
        _train,
        (
            f"signs {{work}}/signs/posts.csv --whole-posts {_CONTROL} "
            "--everyday {work}/signs/everyday.csv --about 'Real posts from whole sources that the "
            "model never saw. The posts about trouble are model-labelled. The ordinary ones are "
            "unlabelled, so a real disclosure among them counts as a false alarm.'",
            f"signs {{work}}/signs/passages.csv --real {_CONTROL} --cssrs {{work}}/signs/cssrs.csv "
            "--irf {work}/signs/irf.csv --about 'Model-labelled passages of held-out Reddit posts, "
            "chosen mostly for their topic words. The C-SSRS and IRF labels are those of the "
            "studies that made them.'",
            f"signs {{work}}/signs/written.csv {_CONTROL} --about 'Model-written cases, made to "
            "trip a word list. They were written apart from the training sentences.'",
        ),
        write_tables,
    )
}
