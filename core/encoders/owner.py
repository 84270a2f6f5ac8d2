"""The one owner of loaded encoders. Models whose encoders have the same files share one."""

from collections.abc import Hashable
from functools import cache
from threading import Lock
from weakref import WeakValueDictionary

from ..errors import InputError
from ..registry import catalogue
from ..registry.folders import ModelFolder, open_folder
from ..registry.kinds import KINDS, Role
from .encoder import Encoder, Engine

OWN = "encoder"
"""A trained folder holds its encoder here, so that it depends on nothing that we ship."""
SHARED = "shared_encoder"
"""A shipped folder can instead give, under this setting, the checksum of another that holds it."""

_LOADED: WeakValueDictionary[Hashable, Encoder] = WeakValueDictionary()
_LOADING = Lock()


def encoder_of(folder: ModelFolder, engine: Engine = "onnx-int8") -> Encoder:
    """The encoder that this model reads with. It stays loaded while any model holds it."""
    if checksum := folder.settings.get(SHARED):
        folder = _shipped_with(checksum)
    inside = "" if KINDS[folder.kind].role == Role.ENCODER else f"{OWN}/"
    files = frozenset(sha for name, sha in folder.files.items() if name.startswith(inside))
    with _LOADING:
        if not (encoder := _LOADED.get(key := (engine, files))):
            _LOADED[key] = encoder = Encoder(folder.path / inside, engine)
    return encoder


def open_encoder(name: str, folder: ModelFolder) -> Encoder:
    """A folder of the kind ``encoder``."""
    return encoder_of(folder)


@cache
def _shipped_with(checksum: str) -> ModelFolder:
    """A shipped model is part of its release, so a copy of an old one may find no encoder."""
    for entry in (entry for role in Role for entry in catalogue.shipped(role)):
        if entry.checksum == checksum:
            return open_folder(entry.path, KINDS)
    raise InputError(
        "This is a copy of a ranker that an earlier release shipped, and it needs that release's "
        "encoder. PhraseLens 0.1.0 runs it. Or use today's eating-disorder or suicide-risk."
    )
