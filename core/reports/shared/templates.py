"""The one Jinja environment. Every value that a template shows is escaped, unless it is ``Markup``.

A template is named by its path under ``core/reports``, such as ``shared/table.html``.
"""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...wording import NOTICE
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
_compiled = cache(_ENVIRONMENT.from_string)


def render(name: str, /, **values: object) -> Markup:
    """Fill in a template file."""
    return Markup(_ENVIRONMENT.get_template(name).render(values))


def macros(name: str) -> Any:
    """A template file's macros, as functions that return ``Markup``."""
    return _ENVIRONMENT.get_template(name).module


def fill(source: str, /, **values: object) -> Markup:
    """Fill in a template of a line or two. ``source`` is a literal, and never users' text."""
    return Markup(_compiled(source).render(values))


def document(title: str, body: Markup, notes: str = "") -> str:
    """A report that prints, as one self-contained file. ``notes`` are the clinician's."""
    return str(render("shared/document.html", title=title, body=body, notes=notes, notice=NOTICE))


def in_notebook(body: Markup) -> str:
    """A result with its style sheet and the standing notice."""
    return str(render("shared/notebook.html", body=body, notice=NOTICE))
