"""Plain text: posts separated by blank lines."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from .. import limits
from ..history import Note
from ..records import Row


def read(lines: Iterable[str]) -> Iterator[Row | Note]:
    post: list[str] = []
    size = count = length = 0
    for number, line in enumerate(chain(lines, [""]), 1):
        if line.strip():
            post.append(line.rstrip())
            size += len(line)
            if size > limits.RECORD_CHARACTERS:
                where = f"line {number + 1 - len(post)}"
                limits.check(size, limits.RECORD_CHARACTERS, f"characters in a post, at {where}")
        elif post:
            yield Row(f"line {number - len(post)}", "\n".join(post).strip())
            count, length = count + 1, len(post)
            post, size = [], 0
    if count == 1 and length > 1:
        yield Note("With no blank line to separate posts, the text was read as one post")


def ones(lines: Iterable[str]) -> Iterator[int]:
    """A 1 for each post."""
    return (1 for is_blank, _ in groupby(lines, str.isspace) if not is_blank)
