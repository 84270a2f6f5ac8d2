"""Cutting texts into windows that a transformer can read, and batching them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain

from tokenizers import Encoding, Tokenizer

from ..arrays import Floats32
from ..cores import ahead

BATCH_TOKENS = 512
TEXTS_AT_ONCE = 2048
AHEAD = 2
"""Batches for each thread that may wait to be taken."""

Forward = Callable[[Sequence[Sequence[int]]], list[Floats32]]
"""A model, from each text's token ids to its output. No text may affect another's."""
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
    """Every window of every text, in no particular order. Nothing is cut off."""

    def run(batch: Batch) -> list[Window]:
        outputs = forward([part.ids for _, part in batch])
        return [Window(*window, output) for window, output in zip(batch, outputs, strict=True)]

    if threads == 1:
        yield from chain.from_iterable(map(run, _batches(texts, tokenizer)))
        return
    with ThreadPoolExecutor(threads) as pool:
        futures = (pool.submit(run, batch) for batch in _batches(texts, tokenizer))
        for future in ahead(futures, AHEAD * threads):
            yield from future.result()


def _batches(texts: Sequence[str], tokenizer: Tokenizer) -> Iterator[Batch]:
    """Windows go in order of length, since PyTorch can take only those of one length together."""
    for first in range(0, len(texts), TEXTS_AT_ONCE):
        encoded = tokenizer.encode_batch(list(texts[first : first + TEXTS_AT_ONCE]))
        windows = [
            (index, part)
            for index, tokens in enumerate(encoded, first)
            for part in (tokens, *tokens.overflowing)
        ]
        batch: Batch = []
        for window in sorted(windows, key=lambda window: len(window[1])):
            if batch and (len(batch) + 1) * len(window[1]) > BATCH_TOKENS:
                yield batch
                batch = []
            batch.append(window)
        yield batch


def windowed(tokenizer: Tokenizer, max_tokens: int) -> Tokenizer:
    """Set a tokenizer to pad nothing and to carry the rest of a long text into more windows."""
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    tokenizer.encode_special_tokens = True  # a typed "[SEP]" is text
    return tokenizer
