"""New heads for stress and for a gated context set, fitted on a trained model's frozen encoder."""

import json
import shutil
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from sklearn.linear_model import Ridge

from ...arrays import Floats32, softmax
from ...classifiers.heads import Pooled, logits_of, pool
from ...encoders.owner import OWN, encoder_of
from ...registry import folders
from ...text.rules import Spelling
from ..provenance import provenance
from .examples import STRESS, Course, TaughtText
from .finetune import cross_entropy

HEADS_FILE = "heads.safetensors"
MARKED, NAMED = "marked", "named"
"""What the gate joins: whether a reader would mark a text as the cause of distress, and whether
it names a trouble in one of the contexts."""
MARKED_SPREAD, NAMED_SHARE, OPEN_SHARE = 1.6, 0.25, 0.265
"""In the gate's log-odds: the spread of the first over clauses, and the factor on the second.
The gate is then open for that share of the clauses that readers had before them."""
GATE_RIDGE, SHARPNESS = 1000, 2
"""The contexts' logits are multiplied, so that their entropy is mostly the gate's."""
HIDDEN, DROPOUT, TOKEN_SCALE = 256, 0.3, 0.3
EPOCHS, BATCH, RATE, DECAY = 8, 256, 2e-3, 0.3
CALM_WEIGHT, STRESSED_WEIGHT, STEADY_WEIGHT, UNLABELLED_WEIGHT = 4, 5, 3, 0.1
LEAN = 0.35
"""Added to the steady texts' log-odds of stress. A calibrated model's F1 is best where it decides
at half of that F1, which is 0.42 here."""


def refit(
    source: Path,
    name: str,
    contexts: Sequence[str],
    lessons: Sequence[TaughtText],
    steady: Collection[str],
    spelling: Spelling,
    out: Path,
) -> None:
    """Copy a transformer's folder, with these spelling rules and the context set ``name`` anew.

    The new stress head adds a correction to the old one. A lesson with no stress label keeps the
    old answer as its target, and weighs more if its text is one of ``steady``.
    """
    folder, old = folders.open_folder(source, ["transformer"]), load_file(source / HEADS_FILE)
    pooled = pool(encoder_of(folder), [spelling.spell(each.text) for each in lessons])
    heads = {**dict.fromkeys((STRESS, NAMED), ("no", "yes")), name: tuple(contexts)}
    course = Course.of([lessons], heads)
    before = pooled.vectors @ old[f"{STRESS}.weight"].T + old[f"{STRESS}.bias"]
    stress, given = course.targets[STRESS], course.targets[STRESS].sum(1)
    stress[stress[:, 1] < 0.05 * given] *= CALM_WEIGHT
    stress[stress[:, 1] > 0.89 * given] *= STRESSED_WEIGHT
    held = np.array([[text in steady] for text in course.texts])
    kept = np.where(held, STEADY_WEIGHT, UNLABELLED_WEIGHT) * softmax(before + held * [0, LEAN])
    stress[given == 0] = kept[given == 0]

    embeddings = _word_embeddings(source / OWN)
    new = _fit(course, pooled, embeddings, before.astype(np.float32))
    weights = {key: value for key, value in old.items() if not key.startswith(f"{name}.")}
    weights |= {key: value for key, value in new.items() if key.startswith("shared.")}
    for part in ("hidden", "bias", "tokens"):
        weights[f"{STRESS}.{part}"] = new[f"{STRESS}.{part}"]
        weights[f"{name}.{part}"] = SHARPNESS * new[f"{name}.{part}"]
    weights[f"{STRESS}.bias"] += old[f"{STRESS}.bias"]
    weights[f"{name}.weight"] = np.zeros((len(contexts), embeddings.shape[1]), np.float32)
    gate = _gate(lessons, pooled, embeddings, new)
    weights |= {key.replace("gate", f"{name}.gate"): value for key, value in gate.items()}

    sets = dict(folder.settings["context_sets"]) | {name: list(contexts)}
    accuracy = folder.settings["held_out_accuracy"]
    settings = {
        **folder.settings,
        "context_sets": [list(item) for item in sets.items()],
        "held_out_accuracy": {key: value for key, value in accuracy.items() if key not in heads},
        **spelling.setting,
    }
    origin = json.loads((source / folders.MANIFEST).read_bytes()).get("provenance") or {}
    origin["head_data_sha256"] = provenance([*map(vars, lessons)])["data_sha256"]
    card = (source / folders.CARD).read_text("utf-8")
    with folders.write_folder(out, "transformer", settings, card, origin) as draft:
        save_file(weights, draft / HEADS_FILE)
        shutil.copytree(source / OWN, draft / OWN)


def _gate(
    lessons: Sequence[TaughtText],
    pooled: Pooled,
    embeddings: Floats32,
    fitted: Mapping[str, Floats32],
) -> dict[str, Floats32]:
    """People's marks are so noisy that a ridge regression follows them better than a network."""
    rows = [row for row, each in enumerate(lessons) if MARKED in each.targets]
    marks = np.array([lessons[row].targets[MARKED] for row in rows])
    clauses = Pooled(pooled.vectors[rows], [pooled.ids[row] for row in rows])
    parts = [clauses.vectors, clauses.mean_rows(embeddings)]
    scales = np.hstack([np.full(part.shape[1], (part - part.mean(0)).std()) for part in parts])
    features = np.hstack(parts) / scales
    ridge = Ridge(GATE_RIDGE).fit(features, marks[:, 1])
    slopes = ridge.coef_ / scales * MARKED_SPREAD / max(ridge.predict(features).std(), 1e-9)
    of_vectors, of_words = np.split(slopes.astype(np.float32), 2)
    tokens = NAMED_SHARE * np.diff(fitted[f"{NAMED}.tokens"]) + (embeddings @ of_words)[:, None]
    gate = {
        "gate.weight": of_vectors[None],
        "gate.hidden": NAMED_SHARE * np.diff(fitted[f"{NAMED}.hidden"], axis=0),
        "gate.tokens": tokens.astype(np.float16),
        "gate.bias": np.zeros(1, np.float32),
    }
    gate["gate.bias"] -= np.quantile(logits_of({**fitted, **gate}, "gate", clauses), 1 - OPEN_SHARE)
    return gate


def _word_embeddings(encoder: Path) -> Floats32:
    """Fine-tuning for stress blurs what a text is about. The words' own vectors still tell it."""
    shards = map(load_file, sorted(encoder.glob("model*.safetensors")))
    tables = (value for shard in shards for key, value in shard.items() if "word_embeddings" in key)
    return next(tables).astype(np.float32)


def _fit(
    course: Course, pooled: Pooled, embeddings: Floats32, before: Floats32
) -> dict[str, Floats32]:
    """Each head's tensors, with the inputs' standardisation folded into them."""
    torch.manual_seed(0)
    inputs = [torch.tensor(x).float() for x in (pooled.vectors, pooled.mean_rows(embeddings))]
    means = [part.mean(0) for part in inputs]
    scales = [1 / (part - part.mean(0)).std() for part in inputs]
    scales[1] *= TOKEN_SCALE
    vectors, words = ((x - m) * s for x, m, s in zip(inputs, means, scales, strict=True))
    sizes = {name: table.shape[1] for name, table in course.targets.items()}
    hidden = torch.nn.Linear(vectors.shape[1], HIDDEN)
    top = torch.nn.Linear(HIDDEN, sum(sizes.values()))
    direct = torch.zeros(words.shape[1], top.out_features, requires_grad=True)
    targets, one_of = (
        {name: torch.tensor(table) for name, table in tables.items()}
        for tables in (course.targets, course.one_of)
    )
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(words)).split(BATCH)]
    learned = [*hidden.parameters(), *top.parameters(), direct]
    optimiser = torch.optim.AdamW(learned, weight_decay=DECAY)
    rate = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, len(batches), pct_start=0.1)
    for rows in batches:
        units = torch.dropout(hidden(vectors[rows]).relu(), DROPOUT, train=True)
        found = (top(units) + words[rows] @ direct).split([*sizes.values()], 1)
        logits = dict(zip(sizes, found, strict=True))
        logits[STRESS] = logits[STRESS] + torch.from_numpy(before)[rows]
        torch.autograd.backward(cross_entropy(logits, targets, one_of, rows))
        optimiser.step()
        optimiser.zero_grad()
        rate.step()

    tokens = ((torch.tensor(embeddings) - means[1]) * scales[1] @ direct).half()
    tensors = {
        "shared.hidden.weight": hidden.weight * scales[0],
        "shared.hidden.bias": hidden.bias - hidden.weight @ means[0] * scales[0],
    }
    for part, whole, axis in (
        ("hidden", top.weight, 0),
        ("bias", top.bias, 0),
        ("tokens", tokens, 1),
    ):
        parts = whole.split([*sizes.values()], axis)
        tensors |= {f"{name}.{part}": each for name, each in zip(sizes, parts, strict=True)}
    return {name: tensor.detach().contiguous().numpy() for name, tensor in tensors.items()}
