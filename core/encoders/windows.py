"""Cutting texts into windows that a transformer can read, and batching them without padding."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain

import numpy as np
from tokenizers import Encoding, Tokenizer

from ..arrays import Floats32, Ints

BATCH_TOKENS = 512
TEXTS_AT_ONCE = 2048
AHEAD = 2
"""Batches for each thread that may wait to be taken. It bounds the memory."""

Forward = Callable[[Ints], Floats32]
Batch = list[tuple[int, Encoding]]


@dataclass(frozen=True)
class Window:
    """A whole text, or one part of a text too long to read at once."""

    text: int
    """Index of the text that it comes from."""
    tokens: Encoding
    """``ids``, and ``offsets`` into that text; ``special_tokens_mask`` marks the added tokens."""
    output: Floats32


def run_windows(
    texts: Sequence[str], tokenizer: Tokenizer, forward: Forward, threads: int = 1
) -> Iterator[Window]:
    """Every window of every text, in no particular order. Nothing is cut off.

    A batch holds windows of one length, so no text is padded, and none affects another.
    """

    def run(batch: Batch) -> list[Window]:
        outputs = forward(np.array([part.ids for _, part in batch], dtype=np.int64))
        return [Window(*window, output) for window, output in zip(batch, outputs, strict=True)]

    if threads == 1:
        yield from chain.from_iterable(map(run, _batches(texts, tokenizer)))
        return
    running: deque[Future[list[Window]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for batch in _batches(texts, tokenizer):
            running.append(pool.submit(run, batch))
            if len(running) > AHEAD * threads:
                yield from running.popleft().result()
        for future in running:
            yield from future.result()


def _batches(texts: Sequence[str], tokenizer: Tokenizer) -> Iterator[Batch]:
    for first in range(0, len(texts), TEXTS_AT_ONCE):
        by_length: defaultdict[int, Batch] = defaultdict(list)
        encoded = tokenizer.encode_batch(list(texts[first : first + TEXTS_AT_ONCE]))
        for index, tokens in enumerate(encoded, first):
            for part in (tokens, *tokens.overflowing):
                by_length[len(part)].append((index, part))
        for length, group in by_length.items():
            size = max(1, BATCH_TOKENS // length)
            for start in range(0, len(group), size):
                yield group[start : start + size]


def windowed(tokenizer: Tokenizer, max_tokens: int) -> Tokenizer:
    """Set a tokenizer to pad nothing and to carry the rest of a long text into more windows."""
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    tokenizer.encode_special_tokens = True  # a typed "[SEP]" is text
    return tokenizer
