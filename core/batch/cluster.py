"""Running a batch on a Dask cluster, which gives a lost worker's tasks to the others."""

import pkgutil
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from ..errors import InputError
from .jobs import Job
from .output import RESUME, Line
from .workers import Workers

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 10
POLL_SECONDS = 3.0
PATIENCE_SECONDS = 60.0
"""How long a cluster may have no worker."""
_INSTALL = "Install the same PhraseLens on the scheduler and on every worker."


@contextmanager
def cluster(address: str, say: Callable[[str], None]) -> Iterator[Workers]:
    """The workers of the scheduler at this address."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install ".[dask]" in a checkout.') from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(f"No Dask scheduler answers at {address}.") from None
    with client:
        try:
            _require_package(client)
            width = max(1, sum(client.nthreads().values()))
            yield Workers(client.get_executor(pure=False), width, partial(_result, client, say))
        except (KilledWorker, CancelledError, ClosedClientError, CommClosedError):
            raise InputError(f"The cluster lost the work. {RESUME}") from None


def _require_package(client: "Client") -> None:
    """The scheduler unpacks each task too. Only the standard library is sent to ask."""
    for who, run in ("The Dask scheduler", client.run_on_scheduler), ("A Dask worker", client.run):
        try:
            run(pkgutil.resolve_name, f"{Job.__module__}:{Job.__name__}")
        except ImportError as error:
            raise InputError(f"{who} cannot load PhraseLens: {error}. {_INSTALL}") from None


def _result(client: "Client", say: Callable[[str], None], task: Future[list[Line]]) -> list[Line]:
    """Dask itself would wait for ever, and in silence, for a worker."""
    alone = 0.0
    while not wait([task], POLL_SECONDS).done and not task.cancelled():
        if _has_workers(client):
            alone = 0.0
            continue
        if not alone:
            say(f"The cluster has no worker. Waiting {PATIENCE_SECONDS:.0f} seconds for one.")
        if alone >= PATIENCE_SECONDS:
            raise InputError(f"The cluster has no worker. Start some. {RESUME}")
        alone += POLL_SECONDS
    try:
        return task.result()
    except ImportError as error:  # a worker that joined later
        raise InputError(f"A Dask worker cannot load PhraseLens: {error}. {_INSTALL}") from None


def _has_workers(client: "Client") -> bool:
    try:
        return bool(client.nthreads())
    except (OSError, AttributeError):  # a client that has lost its scheduler holds None for it
        raise InputError(f"The Dask scheduler stopped answering. {RESUME}") from None
