"""PhraseLens: the phrases that explain a post's stress, and the posts that matter in a history.

The names in ``__all__`` are the public interface. Everything under ``phraselens.core`` is internal.
"""

from pathlib import Path as _Path
from typing import TYPE_CHECKING

# A wheel holds core/ beside this file. In a checkout it is at the repository's root.
if not (_Path(__file__).parent / "core").is_dir():
    __path__.append(str(_Path(__file__).resolve().parents[2]))

if TYPE_CHECKING:
    from .core.api import *  # noqa: F403
else:
    # The names load at first use, so that a command which needs no model starts without NumPy.
    def __getattr__(name: str) -> object:
        if name == "__all__" or not (name.startswith("_") or name == "core"):
            from .core import api

            if name in ("__all__", *api.__all__):
                return getattr(api, name)
        raise AttributeError(f"module 'phraselens' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__")]
