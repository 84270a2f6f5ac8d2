"""The one error that callers are expected to catch."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_CODE = re.compile(r"(?:\[Errno|\(os error) (\d+)")


class InputError(ValueError):
    """Bad input. The message is a sentence that names the cause and never quotes a post."""


class NoRoomError(InputError):
    """A disk is full. It is no fault of the row or the post that was being read."""


@contextmanager
def writing(target: object) -> Iterator[None]:
    """Turn a full disk into a sentence that names what was being written."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # safetensors, tokenizers and copytree give the code only as text
        found = _CODE.search(str(error))
        code = getattr(error, "errno", None) or (int(found[1]) if found else 0)
        if code not in _NO_ROOM:
            raise
        raise NoRoomError(
            f"There is no room to write {target}: {os.strerror(code).lower()}. "
            "Free some space, then repeat the command."
        ) from error
