"""Fit a gated context head on a frozen encoder: which context a text names, and whether any."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.optimize import minimize

from ...arrays import Floats, Floats32, softmax
from ...classifiers.heads import pool
from ...encoders.owner import OWN, encoder_of
from ...registry import folders
from ...text.rules import Spelling
from ..provenance import provenance

CONTEXT_RIDGE = 100
GATE_RIDGE = 8000
WITHIN_POST = 0.8
"""How much of a post's mean is taken from its pieces: the search compares a post's own clauses."""
SHARPNESS = 2.5
"""The factor on the contexts' logits, so that the entropy is mostly the gate's."""
OPEN_SHARE = 0.3
GATE_SLOPE = 1.3
"""The gate is open for that share of the pieces of posts, and has this spread in log-odds."""


@dataclass(frozen=True)
class Lesson:
    """One text, for both parts of the head."""

    text: str
    contexts: tuple[str, ...]
    """It names one of these. Where there are none, it names none."""
    context_weight: float
    cause: float
    """From 0 to 1: how far it names a cause."""
    cause_weight: float
    post: int | None = None
    """Where it is a piece of a post, that post's number."""


def refit(
    source: Path,
    name: str,
    contexts: Sequence[str],
    lessons: Sequence[Lesson],
    spelling: Spelling,
    out: Path,
) -> None:
    """Copy a transformer's folder, with these spelling rules and a new head for one context set."""
    folder = folders.open_folder(source, ["transformer"])
    pooled = pool(encoder_of(folder), [spelling.spell(each.text) for each in lessons])
    embeddings = _word_embeddings(source / OWN)
    parts = [pooled.vectors, pooled.mean_rows(embeddings)]
    mean = np.hstack([part.mean(0) for part in parts])
    scale = np.hstack([np.full(part.shape[1], (part - part.mean(0)).std()) for part in parts])
    features = np.column_stack([(np.hstack(parts) - mean) / scale, np.ones(len(lessons))])
    fitted = np.column_stack(
        [SHARPNESS * _fit_contexts(features, lessons, contexts), _fit_gate(features, lessons)]
    )
    slopes, width = fitted[:-1] / scale[:, None], pooled.vectors.shape[1]
    weights = load_file(source / "heads.safetensors") | {
        f"{name}.weight": np.ascontiguousarray(slopes[:width].T, np.float32),
        f"{name}.bias": (fitted[-1] - mean @ slopes).astype(np.float32),
        f"{name}.tokens": (embeddings @ slopes[width:]).astype(np.float16),
    }

    sets = dict(folder.settings["context_sets"]) | {name: list(contexts)}
    accuracy = {
        key: value for key, value in folder.settings["held_out_accuracy"].items() if key != name
    }
    settings = {
        **folder.settings,
        "context_sets": [list(item) for item in sets.items()],
        "held_out_accuracy": accuracy,
        **spelling.setting,
    }
    origin = json.loads((source / folders.MANIFEST).read_bytes()).get("provenance") or {}
    origin["head_data_sha256"] = provenance([*map(astuple, lessons)])["data_sha256"]
    card = (source / folders.CARD).read_text("utf-8")
    with folders.write_folder(out, "transformer", settings, card, origin) as draft:
        save_file(weights, draft / "heads.safetensors")
        shutil.copytree(source / OWN, draft / OWN)


def _word_embeddings(encoder: Path) -> Floats32:
    """Fine-tuning for stress blurs what a text is about. The words' own vectors still tell it."""
    shards = map(load_file, sorted(encoder.glob("model*.safetensors")))
    tables = (value for shard in shards for key, value in shard.items() if "word_embeddings" in key)
    return next(tables).astype(np.float32)


def _fit_contexts(features: Floats, lessons: Sequence[Lesson], contexts: Sequence[str]) -> Floats:
    """Logistic regression in which a label may be any one of several. The last class is none."""
    allowed = np.array([[name in each.contexts for name in contexts] for each in lessons])
    weight = np.array([[each.context_weight] for each in lessons])
    rows = weight[:, 0] > 0
    known, allowed, weight = features[rows], allowed[rows], weight[rows]
    allowed = np.column_stack([allowed, ~allowed.any(1)])

    def loss(flat: Floats) -> tuple[float, Floats]:
        slopes = flat.reshape(-1, allowed.shape[1])
        chances = softmax(known @ slopes) + 1e-12
        right = (chances * allowed).sum(1, keepdims=True)
        gradient = known.T @ (weight * chances * (1 - allowed / right)) + CONTEXT_RIDGE * slopes
        return CONTEXT_RIDGE / 2 * flat @ flat - (weight * np.log(right)).sum(), gradient.ravel()

    start = np.zeros(features.shape[1] * allowed.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 40})
    return np.asarray(best.x.reshape(-1, allowed.shape[1]))


def _fit_gate(features: Floats, lessons: Sequence[Lesson]) -> Floats:
    """Ridge regression on ``cause``, rescaled to log-odds."""
    table = np.column_stack([features, [each.cause for each in lessons]])
    posts = np.array([-1 if each.post is None else each.post for each in lessons])
    pieces = posts >= 0
    usual = table[pieces].mean(0)
    for post in np.unique(posts[pieces]):
        table[posts == post] -= WITHIN_POST * (table[posts == post].mean(0) - usual)
    weighted = table[:, :-1].T * np.array([each.cause_weight for each in lessons])
    ridge = np.diag([*[GATE_RIDGE] * (features.shape[1] - 1), 1])
    slopes = np.linalg.solve(weighted @ table[:, :-1] + ridge, weighted @ table[:, -1])
    scores = features[pieces] @ slopes
    slopes[-1] -= np.quantile(scores, 1 - OPEN_SHARE)
    return np.asarray(slopes * GATE_SLOPE / max(scores.std(), 1e-9))
