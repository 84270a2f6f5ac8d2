"""All of PhraseLens's computation. Internal: programs import from ``phraselens`` itself.

Its real name is ``phraselens.core``. The pages, and anything else run from the top folder, know it
as ``core``. That name is an alias, so that each class and each loaded model exists once.
"""

import sys
from functools import partial
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType


class _Alias(Loader):
    """Imports ``core.x`` by handing over ``phraselens.core.x``."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name.startswith("core.") else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        # Another thread can get hold of this stand-in before it is replaced.
        stand_in = ModuleType(spec.name)
        vars(stand_in)["__getattr__"] = partial(getattr, import_module(f"phraselens.{spec.name}"))
        return stand_in

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = sys.modules[f"phraselens.{module.__name__}"]


if __name__ == "core":
    if (_source := Path(__file__).resolve().parents[1] / "src").is_dir():  # a checkout
        sys.path.insert(0, str(_source))
    sys.meta_path.insert(0, _Alias())
    sys.modules["core"] = import_module("phraselens.core")
