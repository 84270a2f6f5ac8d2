"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[float], object]
"""Called with the share of the work that is done."""
