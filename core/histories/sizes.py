"""Refusing input that is past a limit before it is parsed. Counting is many times faster."""

from itertools import islice

from . import limits
from .formats import dispatch, parquet
from .options import NotPostsError, ReadOptions
from .plan import Plan
from .sources import Source, naming


def check(plan: Plan, options: ReadOptions, held: bool) -> None:
    """``held`` says that every post will be in memory at once, which limits their number."""
    limits.check(sum(s.size for s in plan.sources), limits.UNPACKED_BYTES, "bytes when unpacked")
    texts = [s for s in plan.sources if s.suffix not in dispatch.BINARY]
    could_pass = sum(s.size for s in texts) > limits.POSTS or any(s.compressed for s in texts)
    lines = sum(map(_lines, texts)) if could_pass else 0
    if not held:
        return
    posts = 0
    for source in plan.sources:
        with naming(source.path):
            try:
                if source.suffix in parquet.SUFFIXES:
                    posts += parquet.count_rows(source)
                elif lines > limits.POSTS and source.suffix not in dispatch.BINARY:
                    posts += sum(
                        islice(dispatch.ones(source, options.of(source)), limits.POSTS + 1)
                    )
            except NotPostsError:
                continue  # the reader will say so
            limits.check(posts, limits.POSTS, "posts")


def _lines(source: Source) -> int:
    """Lines end in a line feed, a carriage return or both."""
    feeds = returns = unbroken = 0
    with naming(source.path), source.open() as data:
        while block := data.read(1 << 17):
            before = feeds + returns
            feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
            limits.check(max(feeds, returns), limits.LINES, "lines in a file")
            unbroken = 0 if feeds + returns > before else unbroken + len(block)
            limits.check(unbroken, limits.WHOLE_BYTES, "bytes in a line")
    return max(feeds, returns) + 1
