"""The one Jinja environment. Every value that a template shows is escaped, unless it is ``Markup``.

Each package of ``core/reports`` has one file of macros. Every macro can use ``NOTICE``,
``count_text`` and ``date_text``.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...wording import NOTICE, count_text, date_text
from .escaping import visible

STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"
"""The style sheet of the pages, reports and notebooks."""


def _shown(value: object) -> str:
    """What ``{{ value }}`` gives to the escaping: its text, with direction controls spelled out."""
    text = visible(str(value))
    return Markup(text) if isinstance(value, Markup) else text


_ENVIRONMENT = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    finalize=_shown,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_ENVIRONMENT.globals.update(NOTICE=NOTICE, count_text=count_text, date_text=date_text)
_compiled = cache(_ENVIRONMENT.from_string)


class Macros:
    """A template file's macros, as methods. The file is compiled when one is first called."""

    def __init__(self, path: str, /, **names: object) -> None:
        """``path`` is under ``core/reports``. ``names`` are what its macros can use."""
        self._path, self._names = path, names

    def __getattr__(self, macro: str) -> Callable[..., Markup]:
        def call(*values: object, **named: object) -> Markup:
            template = _ENVIRONMENT.get_template(self._path, globals=self._names)
            return Markup(getattr(template.module, macro)(*values, **named))

        return call


def fill(source: str, /, **values: object) -> Markup:
    """Fill in a template of a line or two. ``source`` is a literal, and never users' text."""
    return Markup(_compiled(source).render(values))


SHARED = Macros("shared/shared.html")
