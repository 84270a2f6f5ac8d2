"""Train a transformer model folder from labelled posts, and optionally a teacher."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple, dataclass, field
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from ...classifiers.classifier import NO_CONTEXTS
from ...registry import folders
from ...registry.seen import seen_json
from ...text.language import ENGLISH, all_english
from ...text.rules import Spelling
from ..loop import Recipe
from ..pretrained import TRIAL, check_encoder, public_name, trying
from ..provenance import provenance
from .distil import teach
from .examples import (
    STRESS,
    Course,
    LabelledPost,
    TaughtText,
    from_context_row,
    from_post,
    spans_of,
    split,
)
from .finetune import Network, calibrate, fit
from .labels import Labelling


@dataclass(frozen=True)
class Distillation:
    """A larger model to learn from. It is asked about the training posts as well as ``texts``."""

    teacher: Path
    texts: Sequence[str]
    passages: int


@dataclass(frozen=True)
class Lessons:
    """Everything that a transformer is trained on."""

    posts: Sequence[LabelledPost]
    context_set: str
    contexts: Sequence[str]
    more_sets: Mapping[str, Sequence[LabelledPost]] = field(default_factory=dict)
    """Further context sets by name, each from a table of its own."""
    teaching: Distillation | None = None
    labelling: Labelling | None = None
    """A user's model has one, and keeps the digests of its posts."""

    @property
    def data(self) -> list[object]:
        """Every text and label."""
        tables = [[*map(astuple, table)] for table in (self.posts, *self.more_sets.values())]
        return [*tables, list(self.teaching.texts) if self.teaching else []]


def train_transformer(lessons: Lessons, recipe: Recipe, out: Path) -> dict[str, float]:
    """Write a model folder, and return each head's accuracy on the posts held out."""
    folders.check_target(out)
    out = out.resolve()
    main = (lessons.context_set, lessons.contexts)
    heads = {STRESS: ["no", "yes"]}
    if lessons.contexts:
        heads[lessons.context_set] = list(lessons.contexts)
    train, rest = split(lessons.posts)
    whole = [from_post(post, *main, soft=True) for post in train]
    held_out = [from_post(post, *main, soft=False) for post in rest]
    rows: list[TaughtText] = []
    for name, table in lessons.more_sets.items():
        heads[name] = sorted({post.context for post in table if post.context})
        train, rest = split(table)
        rows += [from_context_row(post, name, heads[name]) for post in train]
        held_out += [from_context_row(post, name, heads[name]) for post in rest if post.context]

    if len(heads) == 1:
        heads[NO_CONTEXTS[0]] = list(NO_CONTEXTS[1])

    teaching, labelling = lessons.teaching, lessons.labelling
    teacher = folders.open_folder(teaching.teacher, ["transformer"]) if teaching else None
    source = provenance(lessons.data, teacher)
    check_encoder(recipe.encoder, out)
    with trying(recipe.encoder):
        network = Network(recipe, heads)
        network.logits(TRIAL)
    saved, answers = (out.with_name(f"{out.name}{part}.checkpoint") for part in ("", ".teacher"))
    taught: list[TaughtText] = []
    if teaching and teacher:
        texts = [*teaching.texts, *(example.text for example in whole)]
        taught = teach(teacher, heads, texts, teaching.passages, recipe.seed, answers)
    rng = np.random.default_rng(recipe.seed)
    epochs = [[*whole, *spans_of(whole, rng), *rows, *taught] for _ in range(recipe.epochs)]
    fit(network, Course.of(epochs, heads), recipe, saved)

    logits = network.logits([example.text for example in held_out])
    weights, accuracy = network.head_weights(), {}
    for name in heads:
        known = [i for i, example in enumerate(held_out) if name in example.targets]
        if known:
            labels = np.array([held_out[i].targets[name] for i in known])
            scale = np.float32(calibrate(logits[name][known], labels))
            for part in (f"{name}.weight", f"{name}.bias"):
                weights[part] = weights[part] * scale
            accuracy[name] = float(np.mean(logits[name][known].argmax(1) == labels.argmax(1)))

    settings = {
        "context_sets": [[name, heads[name]] for name in heads if name != STRESS],
        "recipe": asdict(recipe) | {"encoder": public_name(recipe.encoder)},
        "held_out_accuracy": accuracy,
        ENGLISH: all_english([post.text for post in lessons.posts]),
        **Spelling(("plain-letters",)).setting,
        **(labelling.settings if labelling else {}),
    }
    seen = seen_json(post.text for post in lessons.posts) if labelling else ""
    card = _card(lessons, recipe, heads)
    with folders.write_folder(out, "transformer", settings, card, source, seen) as folder:
        save_file(weights, folder / "heads.safetensors")
        network.save_encoder(folder / "encoder")
    saved.unlink()
    answers.unlink(missing_ok=True)
    return accuracy


def _card(lessons: Lessons, recipe: Recipe, heads: Mapping[str, Sequence[str]]) -> str:
    sets = "".join(f"- {name}: {', '.join(heads[name])}\n" for name in heads if name != STRESS)
    name = lessons.labelling.label.name if lessons.labelling else "stress"
    return (
        f"# A fine-tuned model of {name} and context\n\n"
        f"`{public_name(recipe.encoder)}`, fine-tuned for {recipe.epochs} epochs on a table of "
        f"{len(lessons.posts):,} labelled posts, 15% of them held out to calibrate it.\n\n"
        f"## Context sets\n\n{sets}\n"
        "## Labels, data and limits\n\n"
        "Say here what the labels meant, who gave them, and the data's terms. "
        "`phraselens evaluate classifier` measures the model on a test table.\n"
    )
