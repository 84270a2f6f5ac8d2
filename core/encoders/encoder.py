"""A Hugging Face encoder in a folder, run on the fastest engine that suits it."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from tokenizers import Tokenizer

from ..cores import cores
from . import bert_graph
from .windows import Forward, Window, run_windows, windowed

Engine = Literal["onnx-int8", "onnx-float32", "torch", "torch-bfloat16"]
MAX_TOKENS = 512
MOST_THREADS = 8
WIDTHS = ("hidden_size", "dim", "d_model", "emb_dim")
"""What the architectures call the length of a token's vector."""


class Encoder:
    """BERT-type encoders run on ONNX Runtime, without importing torch; all others on PyTorch."""

    def __init__(self, folder: Path, engine: Engine = "onnx-int8") -> None:
        config = json.loads((folder / "config.json").read_bytes())
        lacking = engine.startswith("onnx") and not bert_graph.supports(config)
        self.engine: Engine = "torch" if lacking else engine
        self.width: int = config[next((key for key in WIDTHS if key in config), WIDTHS[0])]
        # RoBERTa and its kin number their positions from 2.
        limit = min(MAX_TOKENS, config.get("max_position_embeddings", MAX_TOKENS) - 2)
        self.tokenizer = windowed(Tokenizer.from_file(str(folder / "tokenizer.json")), limit)
        self.forward: Forward
        if self.engine.startswith("torch"):
            from . import pytorch

            model = pytorch.load_encoder(folder, bfloat16=engine == "torch-bfloat16")
            self.forward = pytorch.forward_of(model, "last_hidden_state")
        else:
            self.forward = bert_graph.load(folder, config, int8=self.engine == "onnx-int8")

    def encode(self, texts: Sequence[str]) -> Iterator[Window]:
        """Each window of each text, in no order, with ``output`` of shape (tokens, width)."""
        threads = 1 if self.engine.startswith("torch") else _threads()  # PyTorch has its own
        return run_windows(texts, self.tokenizer, self.forward, threads)


def _threads() -> int:
    return int(os.environ.get("OMP_NUM_THREADS") or 0) or min(cores(), MOST_THREADS)
