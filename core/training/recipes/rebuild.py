"""Training a shipped model again, and putting it in the old one's place."""

import json
import shutil
from pathlib import Path

from ...registry import folders
from ...registry.kinds import KINDS
from .recipe import ModelRecipe


def rebuild(recipe: ModelRecipe, data: Path, work: Path, place: Path) -> None:
    """Nothing in ``place`` is touched until the new model is whole."""
    built = work / "models" / place.name
    shutil.rmtree(built, ignore_errors=True)
    recipe.train(data, work, built)
    _install(built, place)


def _install(built: Path, place: Path) -> None:
    """Swap the weights and the manifest. The card, the facts and the evidence stay."""
    with folders.scratch_beside(place) as scratch:
        new, old = scratch / "new", scratch / "old"
        shutil.copytree(built, new)
        for name in _unsealed(place):
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(place / name, new / name)
        folders.open_folder(new, KINDS)
        place.mkdir(exist_ok=True)
        try:
            place.rename(old)
            new.rename(place)
        finally:
            if not place.exists():
                old.rename(place)


def _unsealed(place: Path) -> set[str]:
    """The files of a model folder, if there is one, that its manifest does not vouch for."""
    manifest = place / folders.MANIFEST
    sealed = json.loads(manifest.read_bytes())["files"] if manifest.is_file() else ()
    files = {file.relative_to(place).as_posix() for file in place.rglob("*") if file.is_file()}
    return files - {folders.MANIFEST, folders.SEEN, *sealed}
