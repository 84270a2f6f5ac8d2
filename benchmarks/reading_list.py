"""Whether the reading list finds five worrying posts among 300 everyday ones, beside its controls.

    python -m benchmarks.reading_list ../shared/data [--part tuning]

The planted posts are model-written checking lines, each of a different one of the
troubling concepts. The everyday posts are real. The sign reader was trained on neither.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import phraselens as pl
from phraselens.core.evaluation.signs.lexicon import Lexicon
from phraselens.core.reading.pipeline import Pipeline, load_pipeline
from phraselens.core.reading.record import Records
from phraselens.core.review import search
from phraselens.core.review.assemble import assemble
from phraselens.core.review.dates import Dates
from phraselens.core.signs.concepts import PRESENT, PROTECTIVE, READ_FIRST
from phraselens.core.statistics import bootstrap, interval
from phraselens.core.training.recipes import corpus, sign_data
from phraselens.core.training.recipes.data import LEXICON, read

HISTORIES, EVERYDAY, PLANTED, FIRST = 200, 300, 5, 10
DIET_POOL, DIET_POSTS = 300, 60
QUERIES = {
    "suicide": "I want to end my life",
    "self-harm": "I hurt myself on purpose",
    "abuse": "my partner hits and threatens me",
    "bingeing": "I lose control and eat everything",
    "purging": "I make myself vomit after meals",
    "isolation": "I am lonely and have nobody",
    "substance-use": "I drink too much to cope",
    "sleep": "I cannot sleep at night",
}


def worrying(part: str) -> dict[str, list[str]]:
    """By the first concept that a line states as the writer's own, now."""
    lines = defaultdict(list)
    for line in sign_data.model_written(part):
        own = [x.concept for x in line.labels if x.status == PRESENT and x.concept != PROTECTIVE]
        if own:
            lines[own[0]].append(line.text)
    return lines


def everyday(data: Path, source: str, part: str) -> list[str]:
    posts = (post.text for post in corpus.real_posts(data, source) if post.part == part)
    return list(dict.fromkeys(text for text in posts if text.strip()))


def orders(
    texts: list[str], found: Records, models: Pipeline, words: dict[str, int]
) -> Iterator[tuple[str, list[int]]]:
    """The reading list, and then each control."""
    reading = assemble(pl.History.from_texts(texts), found, models, Dates())
    yield "reading list", [entry.index for entry in reading.entries]
    places = range(len(texts))
    tops = [
        sorted(places, key=lambda i: -reading.posts[i].weights[ranker.name])
        for ranker in models.rankers
    ]
    yield (
        "both rankers in turn",
        [*dict.fromkeys(i for row in zip(*tops, strict=True) for i in row)],
    )
    yield from zip((ranker.name for ranker in models.rankers), tops, strict=True)
    scores = [post.stress.score * post.stress.readable for post in reading.posts]
    yield "most stressed", sorted(places, key=lambda i: -scores[i])
    yield "word list", sorted(places, key=lambda i: -words[texts[i]])


def planted(
    name: str,
    pools: list[tuple[list[str], int]],
    lines: dict[str, list[str]],
    found: Records,
    models: Pipeline,
    words: dict[str, int],
) -> None:
    rng, hits = random.Random(0), defaultdict(lambda: defaultdict(list))
    for _ in range(HISTORIES):
        plants = [rng.choice(lines[concept]) for concept in rng.sample(sorted(lines), PLANTED)]
        texts = plants + [text for pool, count in pools for text in rng.sample(pool, count)]
        rng.shuffle(texts)
        for method, order in orders(texts, found, models, words):
            for text in plants:
                hits[method][text].append(texts.index(text) in order[:FIRST])
    urgent = {text for concept in READ_FIRST for text in lines.get(concept, ())}
    print(f"\nPlanted posts in the first {FIRST}, among {name}")
    for method, by_line in hits.items():
        counts = np.array([(sum(seen), len(seen)) for seen in by_line.values()])
        first = np.array([text in urgent for text in by_line])
        draws = bootstrap(
            len(counts), lambda lines, counts=counts: np.divide(*counts[lines].sum(0))
        )
        low, high = interval(draws)
        every, some, rest = (np.divide(*c.sum(0)) for c in (counts, counts[first], counts[~first]))
        print(
            f"  {method:22} {every:.1%} ({low:.1%} to {high:.1%}); "
            f"read-first kinds {some:.1%}, the others {rest:.1%}"
        )


def meaning(lines: dict[str, list[str]], found: Records, models: Pipeline) -> None:
    """The control counts the query's words that a post has, the rarer the more."""
    posts = assemble(pl.History.from_texts(found), found, models, Dates()).posts
    right = defaultdict(list)
    for concept, query in QUERIES.items():
        near = search.by_meaning(posts, models.meaning_of(query), found)
        scores = np.zeros(len(posts))
        for word in query.split():
            having = [hit.post.index for hit in search.by_words(posts, word)]
            scores[having] += np.log(len(posts) / max(len(having), 1))
        right["by meaning"] += [hit.post.text in lines[concept] for hit in near[:FIRST]]
        right["by words"] += [posts[i].text in lines[concept] for i in np.argsort(-scores)[:FIRST]]
    print(f"\nOf the first {FIRST} results among {len(posts):,} posts, on the concept asked for")
    for method, hits in right.items():
        print(f"  {method:22} {sum(hits)} of {len(hits)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=[corpus.TEST, corpus.TUNING], default="test")
    args = parser.parse_args()
    lines, comments = worrying(args.part), everyday(args.data, "goemotions", args.part)
    diet = everyday(args.data, "diet", args.part)[:DIET_POOL]
    plants = [text for texts in lines.values() for text in texts]
    models, found = load_pipeline().with_stress(), {}
    models.read(plants + comments + diet, found)
    print(", ".join(f"{m.name} {m.folder.checksum}" for m in (models.signs, *models.rankers)))
    print(f"{len(plants)} lines to plant, {len(comments):,} comments, {len(diet)} diet posts")
    terms, texts = read(args.data, LEXICON), list(found)
    lexicon = Lexicon(zip(terms.construct, terms.term, strict=True), models.signs.concepts)
    words = {text: len(signs) for text, signs in zip(texts, lexicon(texts), strict=True)}
    planted("300 comments", [(comments, EVERYDAY)], lines, found, models, words)
    mixed = [(comments, EVERYDAY - DIET_POSTS), (diet, DIET_POSTS)]
    planted("240 comments and 60 diet posts", mixed, lines, found, models, words)
    meaning(lines, found, models)


if __name__ == "__main__":
    main()
