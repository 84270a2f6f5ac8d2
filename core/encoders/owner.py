"""The one owner of loaded encoders. Models whose encoders have the same files share one."""

from collections.abc import Hashable
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from ..errors import InputError
from ..registry import catalogue
from ..registry.folders import ModelFolder, open_folder
from ..registry.kinds import KINDS, Role
from . import retired
from .encoder import Encoder, Engine

OWN = "encoder"
"""A trained folder holds its encoder here, so that it depends on nothing that we ship."""
SHARED = "shared_encoder"
"""A shipped folder can instead give, under this setting, the checksum of another that holds it."""

_LOADED: WeakValueDictionary[Hashable, Encoder] = WeakValueDictionary()
_LOADING = Lock()


def encoder_of(folder: ModelFolder, engine: Engine = "onnx-int8") -> Encoder:
    """The encoder that this model reads with. It stays loaded while any model holds it."""
    earlier = None
    if checksum := folder.settings.get(SHARED):
        folder, earlier = _shipped_with(checksum)
    inside = "" if KINDS[folder.kind].role == Role.ENCODER else f"{OWN}/"
    files = frozenset(sha for name, sha in folder.files.items() if name.startswith(inside))
    with _LOADING:
        if not (encoder := _LOADED.get(key := (engine, files, earlier))):
            overlay = retired.restored(earlier) if earlier else None
            _LOADED[key] = encoder = Encoder(folder.path / inside, engine, overlay=overlay)
    return encoder


def open_encoder(name: str, folder: ModelFolder) -> Encoder:
    """A folder of the kind ``encoder``."""
    return encoder_of(folder)


def _shipped_with(checksum: str) -> tuple[ModelFolder, Path | None]:
    """That folder, or else its successor and the file in which it keeps that encoder."""
    for entry in (entry for role in Role for entry in catalogue.shipped(role)):
        if entry.checksum == checksum:
            return open_folder(entry.path, KINDS), None
        if (earlier := retired.file_of(checksum, entry.path)).is_file():
            return open_folder(entry.path, KINDS), earlier
    raise InputError("This model needs the encoder of the release that it came with.")
