"""The sign reader: two large teachers learn the labels, and a small encoder learns from them."""

import csv
import random
import shutil
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors.numpy import load_file, save_file

from ...signs.concepts import CONCEPTS
from ...signs.result import SignSettings
from ...text.rules import SIGNS_2
from ..loop import Recipe
from ..signs.fit import Teaching, Trainer
from ..signs.labelled import LabelledText
from ..signs.lessons import SignLessons
from ..signs.network import Answers, SignNetwork
from ..signs.train import REHEARSAL, save_network, write_reader
from . import corpus, sign_data
from .corpus import TEST, TRAIN, TUNING
from .data import CSSRS_POSTS, IRF, LEXICON, read
from .recipe import ModelRecipe
from .sign_data import WHOLE_POSTS, model_labelled, model_written

TEACHERS = (
    Recipe("FacebookAI/roberta-large", 2, 2.5e-5),
    Recipe("answerdotai/ModernBERT-large", 2, 6e-5, seed=1),
)
STUDENT = Recipe("sentence-transformers/all-MiniLM-L6-v2", 6, 4e-4)
TEACHER_TOKENS, STUDENT_TOKENS = 7000, 16_000
"""In a batch."""
DECISION = SignSettings(threshold=0.4, lean=0.5, firm=0.5, possible=0.15, calibration=(1, 0, 0))
REHEARSED = 1500


def lessons(data: Path) -> list[LabelledText]:
    """The written lines, and the labelled passages of the training sources."""
    return [*model_written(TRAIN), *model_labelled(data, TRAIN)]


def ask_teacher(recipe: Recipe, data: Path, work: Path) -> Answers:
    """Train one teacher, and ask it about the corpus. Only its answers are kept, in ``work``."""
    file = work / f"signs-{Path(recipe.encoder).name}.safetensors"
    if not file.is_file():
        trainer, saved = (
            Trainer(SignNetwork(recipe, [*CONCEPTS]), SIGNS_2),
            file.with_suffix(".run"),
        )
        items = [*lessons(data), *sign_data.presumed_plain(data)]
        trainer.fit(items, None, recipe, saved, TEACHER_TOKENS)
        save_file(trainer.answer(sign_data.unlabelled(data)), file)
        saved.unlink()
    return load_file(file)


def teach_student(answers: list[Answers], data: Path, work: Path, out: Path) -> str:
    """Train on the teachers' mean and on the labels themselves. Returns the texts' digest."""
    mean = {key: np.mean([each[key] for each in answers], axis=0) for key in answers[0]}
    trainer, saved = Trainer(SignNetwork(STUDENT, [*CONCEPTS]), SIGNS_2), work / "signs-student.run"
    teaching = Teaching(sign_data.unlabelled(data), mean)
    digest = trainer.fit(lessons(data), teaching, STUDENT, saved, STUDENT_TOKENS)
    save_network(trainer.network, out, details=True)
    saved.unlink()
    return digest


def finish(student: Path, digest: str, data: Path, out: Path) -> None:
    """Calibrate on the tuning sources: labelled posts, and ordinary ones taken to state no sign."""
    lines = [item.text for item in model_written(TRAIN) if "\n" not in item.text]
    rehearsed = random.Random(0).sample(lines, REHEARSED)
    (student / REHEARSAL).write_text("".join(f"{line}\n" for line in rehearsed), "utf-8")
    ordinary = [LabelledText(text, (), "") for text in sign_data.ordinary(data, TUNING)]
    taught = SignLessons(lessons(data), [*model_labelled(data, TUNING, WHOLE_POSTS), *ordinary])
    source = {"data_sha256": digest, "teachers": [*map(asdict, TEACHERS)]}
    write_reader(student, taught, DECISION, [asdict(STUDENT)], source, out)


def _train(data: Path, work: Path, out: Path) -> None:
    answers = [ask_teacher(recipe, data, work) for recipe in TEACHERS]
    shutil.rmtree(student := work / "signs-student", ignore_errors=True)
    finish(student, teach_student(answers, data, work, student), data, out)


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
