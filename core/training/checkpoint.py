"""Checkpoints of a network and its AdamW optimiser, as one safetensors file."""

from collections import defaultdict
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from ..errors import InputError
from ..registry.folders import replacing


def save(
    path: Path, job: str, step: int, network: torch.nn.Module, optimiser: torch.optim.Optimizer
) -> None:
    """Replace the checkpoint in one move. ``job`` identifies the data and settings."""
    tensors = {
        f"weights/{name}": value.detach()
        for name, value in network.named_parameters()
        if value.requires_grad
    }
    for index, state in optimiser.state_dict()["state"].items():
        tensors |= {f"{index}/{name}": value for name, value in state.items()}
    with replacing(path) as draft:
        save_file(tensors, draft, metadata={"job": job, "step": str(step)})


def resume(path: Path, job: str, network: torch.nn.Module, optimiser: torch.optim.Optimizer) -> int:
    """Load the checkpoint, if there is one, and return the number of steps already taken."""
    if not path.exists():
        return 0
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata()
    except SafetensorError as error:
        raise InputError(f"The checkpoint {path} is damaged. Delete it to start again.") from error
    if metadata["job"] != job:
        raise InputError(
            f"The checkpoint {path} comes from other data or settings. "
            "Repeat the earlier command to resume, or delete the checkpoint to start again."
        )
    parts: defaultdict[str, dict[str, torch.Tensor]] = defaultdict(dict)
    for key, value in load_file(path).items():
        part, name = key.split("/", 1)
        parts[part][name] = value
    network.load_state_dict(parts.pop("weights"), strict=False)
    state = {int(index): values for index, values in parts.items()}
    optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
    return int(metadata["step"])
