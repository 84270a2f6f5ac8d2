"""What a command says on standard error while it works."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from ..reports.shared.escaping import printable


def say(message: str) -> None:
    """Print above any progress bar. The message may hold users' text."""
    tqdm.write(printable(message), sys.stderr)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that takes the share done. The bar shows on a terminal, for slow work."""
    layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with tqdm(desc=label, total=100, delay=1, leave=False, disable=None, bar_format=layout) as bar:
        yield lambda share: bar.update(int(100 * share) - bar.n)
