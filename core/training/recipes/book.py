"""Every shipped model's recipe. A new family of models is a file, and a line here."""

from collections.abc import Collection

from ...errors import InputError
from . import counts, encoder, rankers, signs, transformer
from .recipe import ModelRecipe

RECIPES: dict[str, ModelRecipe] = {
    **counts.RECIPES,
    **encoder.RECIPES,
    **signs.RECIPES,
    **rankers.RECIPES,
    **transformer.RECIPES,
}
"""By the name of the folder in models/. A model comes after any that it builds on."""


def choose(names: Collection[str]) -> dict[str, ModelRecipe]:
    """These models' recipes, or all, in the order in which to run them."""
    if unknown := [name for name in names if name not in RECIPES]:
        raise InputError(f"There is no recipe for '{unknown[0]}'. Use {', '.join(RECIPES)}.")
    return {name: recipe for name, recipe in RECIPES.items() if not names or name in names}
