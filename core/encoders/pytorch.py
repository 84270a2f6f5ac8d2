"""Running Hugging Face models with PyTorch."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModel

from ..arrays import Floats32
from .windows import Forward


def best_device() -> torch.device:
    """A GPU where there is one."""
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def has_bfloat16(device: torch.device) -> bool:
    """bfloat16 is several times faster where the hardware has it, and far slower elsewhere."""
    if device.type == "cpu":
        return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return device.type == "cuda" and torch.cuda.is_bf16_supported()


def load_encoder(folder: Path, *, bfloat16: bool) -> Any:
    """An encoder from a folder, with no network."""
    dtype = torch.bfloat16 if bfloat16 and has_bfloat16(best_device()) else torch.float32
    return AutoModel.from_pretrained(folder, dtype=dtype, local_files_only=True)


def forward_of(model: Any, output: str) -> Forward:
    """A function from each text's token ids to the model's named output. Nothing is padded."""
    device = best_device()
    model.to(device).eval()

    @torch.inference_mode()
    def forward(texts: Sequence[Sequence[int]]) -> list[Floats32]:
        outputs: list[Floats32] = []
        for _, alike in groupby(texts, len):
            tokens = torch.tensor(list(alike), device=device)
            found = model(input_ids=tokens, attention_mask=torch.ones_like(tokens))
            outputs.extend(found[output].float().cpu().numpy())
        return outputs

    return forward
