"""Model-written text and toy models that several tests share."""

import csv
import random
from dataclasses import replace

import numpy as np

from core.classifiers.classifier import Classifier, Scores
from core.classifiers.load import load_model
from core.phrases.constraints import PLAIN
from core.reading.post import explainer_of

RENT = (
    "My hours were cut last month, and now I am two weeks behind on rent. The landlord says he "
    "will file for eviction on Friday unless I pay. I lie awake every night with my heart "
    "pounding, and I feel like such a failure. I don't know what to do anymore, and I am so scared."
)
CALM = (
    "The library opens at nine and closes at five. We went there on Saturday, borrowed two books "
    "about gardening, and had a lovely lunch in the park afterwards."
)
MARKUP = f'<img src="http://127.0.0.1:9/x.png"> *so* $9 and $4 ![a](b.png) <!-- & {RENT}'
TOPICS = {
    "home": ["rent", "landlord", "flat", "boiler"],
    "study": ["exam", "essay", "teacher", "grades"],
    "work": ["boss", "shift", "office", "deadline"],
}
MOODS = {1: ["scared", "awful", "panic", "crying"], 0: ["calm", "lovely", "happy", "fine"]}
FILLER = ["the", "and", "my", "is", "today", "so", "about"]


def as_on_the_page(text, model=None, **changes):
    """The result that the phrase page gives before any control is moved."""
    model = load_model(model, contexts=None if model else "stressors")
    settings = replace(PLAIN, **changes)
    return explainer_of(text, model, settings).explain_all(settings)


def labelled_rows(count=90, topics=tuple(TOPICS), seed=0):
    """Rows of (text, label, context) in which single words give both labels away."""
    rng = random.Random(seed)
    rows = []
    for number in range(count):
        label, topic = number % 2, topics[number // 2 % len(topics)]
        words = rng.choices(MOODS[label], k=4) + rng.choices(TOPICS[topic], k=4)
        words += rng.choices(FILLER, k=6)
        rng.shuffle(words)
        rows.append((" ".join(words), label, topic))
    return rows


def write_table(path, rows, header=("text", "label", "context")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


class NoiseModel(Classifier):
    """Scores that depend on the text and follow no pattern. It records what it was asked."""

    def __init__(self, costly=False):
        super().__init__("noise", "0", {"letters": ["a", "b", "c"]})
        self.costly, self.asked = costly, []

    def _predict(self, texts):
        self.asked += texts
        rows = np.array([[rng.random() for _ in range(4)] for rng in map(random.Random, texts)])
        context = rows[:, 1:] ** 3
        return Scores(rows[:, 0], context / context.sum(1, keepdims=True))

    def knows(self, word):
        return True


def tiny_encoder(folder, kind="bert", labels=None):
    """An untrained Hugging Face model over the words above: a classifier if it has labels."""
    import tokenizers
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *FILLER]
    words += [word for group in (*TOPICS.values(), *MOODS.values()) for word in group]
    core = tokenizers.Tokenizer(
        tokenizers.models.WordLevel({word: i for i, word in enumerate(words)}, "[UNK]")
    )
    core.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    core.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token="[PAD]", unk_token="[UNK]", model_max_length=32
    ).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(words),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=34,
        pad_token_id=0,
        initializer_range=0.2,
        **({"id2label": dict(enumerate(labels))} if labels else {}),
    )
    torch.manual_seed(0)
    auto = transformers.AutoModelForSequenceClassification if labels else transformers.AutoModel
    auto.from_config(config).save_pretrained(folder)
    return folder


KINDS = ("transformer", "bnb", "mnb", "svm", "mlp")
RANKERS = ("eating-disorder", "suicide-risk")
