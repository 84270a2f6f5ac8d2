"""What a team would otherwise run. Each gives its CPU seconds for these posts."""

from functools import partial

import numpy as np

import phraselens as pl
from benchmarks.dreaddit import FORUMS, rows
from benchmarks.measure import seconds
from benchmarks.speed.inputs import WARM_UP
from phraselens.core.phrases.space import Space
from phraselens.core.text.words import find_words
from phraselens.core.training.posts.counts import pipeline

AUTHORS_SCORINGS = 29_000
"""How many phrases the authors' search scores, one at a time, for a post of about 86 words."""


def roberta(texts: list[str]) -> float:
    """One pass in PyTorch, sorted by length, in batches of 16. No long post is cut short."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "FacebookAI/roberta-base"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()

    @torch.inference_mode()
    def read(posts: list[str]) -> None:
        windows = tokenizer(posts, truncation=True, return_overflowing_tokens=True).input_ids
        windows.sort(key=len)
        for first in range(0, len(windows), 16):
            model(**tokenizer.pad({"input_ids": windows[first : first + 16]}, return_tensors="pt"))

    read(WARM_UP)
    return seconds(partial(read, texts))


def authors_search(texts: list[str]) -> float:
    """Its one-phrase scikit-learn scorings alone, scaled up from a tenth of one post's."""
    train = rows("train")
    forums = [row for row in train if row["subreddit"] in FORUMS]
    stress = pipeline("mnb").fit([r["text"] for r in train], [r["label"] for r in train])
    context = pipeline("mnb").fit([r["text"] for r in forums], [r["subreddit"] for r in forums])
    count = AUTHORS_SCORINGS // 10
    phrases = [" ".join(texts[n % len(texts)].split()[: 5 + n % 30]) for n in range(count)]
    spent = seconds(lambda: [m.predict_proba([p]) for p in phrases for m in (stress, context)])
    return 10 * spent * len(texts)


def every_span(texts: list[str]) -> float:
    """The transformer on every span of words that the search may use, scaled up from 1 in 30."""
    model, total = pl.load_model(), 0.0
    model.predict(WARM_UP)
    for text in texts:
        words = find_words(text)
        first, last = Space(words, pl.Constraints(boundaries="words")).spans
        size = words.ends[last - 1] - words.starts[first]
        some = np.argsort(size)[np.arange(len(size)) // 16 % 30 == len(size) // 32 % 30]
        scorer = model.span_scorer(text, words.starts, words.ends)
        total += seconds(partial(scorer, first[some], last[some])) * size.sum() / size[some].sum()
    return total
