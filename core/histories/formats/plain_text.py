"""Plain text: posts separated by blank lines."""

from collections.abc import Iterable, Iterator
from itertools import chain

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
            limits.check(size, limits.RECORD_CHARACTERS, "characters in a post")
        elif post:
            yield Row(f"line {number - len(post)}", "\n".join(post).strip())
            count, length = count + 1, len(post)
            post, size = [], 0
    if count == 1 and length > 1:
        yield Note("With no blank line to separate posts, the text was read as one post")
