"""The words in HTML, Markdown and Word files, with a blank line between paragraphs."""

import re
import zipfile
from functools import cache
from html.parser import HTMLParser
from typing import Any

from .. import limits
from ..sources import Source, unpacking

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_PARAGRAPHS = {"p", "blockquote", "pre", "ul", "ol", "table", "tr", "td", "th", "hr"}
_LINES = {"li", "div"}
_INLINE = {"a", "b", "i", "u", "s", "em", "strong", "span", "font", "code", "del", "strike"}
_INLINE |= {"img", "sub", "sup", "mark", "small", "big", "ruby", "rt", "rp", "tbody", "thead"}
_NO_TAG = re.compile(  # typed by the writer, as in <sigh> or <a bit low>
    rf"<(?!/?(?:br|{'|'.join(_HEADINGS | _PARAGRAPHS | _LINES | _INLINE)})"
    r"""(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*+\s*/?>)""",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"\A---\n((?:[\w -]+:.*\n|[ \t]*- .*\n)+)---\n")


def of_html(html: str) -> str:
    """A heading leads the paragraph below it, and a quotation's lines start with ``>``."""
    words = _Words()
    words.feed(_NO_TAG.sub("&lt;", html))
    words.close()
    return "".join(words.pieces).strip()


def of_markdown(markdown: str) -> str:
    """Front matter leaves only its date, as a line of its own."""
    limits.check(len(markdown), limits.DOCUMENT_BYTES, "characters of Markdown")
    if front := _FRONT_MATTER.match(markdown):
        date = re.search(r"""^(?:date|created): *["']?([^"'\n]+)""", front[1], re.MULTILINE | re.I)
        markdown = f"{date[1] if date else ''}\n\n{markdown[front.end() :]}"
    return of_html(_markdown().render(markdown))


def of_word(source: Source) -> str:
    import mammoth

    data = source.whole()
    with unpacking("Word file"):
        parts = zipfile.ZipFile(data).infolist()
        size = sum(part.file_size for part in parts if "/media/" not in part.filename)
        limits.check(size, limits.DOCUMENT_BYTES, "bytes of text in a Word file when unpacked")
        return of_html(mammoth.convert_to_html(data, convert_image=lambda _: []).value)


@cache
def _markdown() -> Any:
    """Lists, indents and bracketed lines stay as typed: "7. December" is no list."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True}).enable("strikethrough")
    return parser.disable(["list", "code", "reference", "html_block"])


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.breaks = 0
        """The line feeds that are due before the next word."""
        self.quoting = 0
        self.after_heading = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.quoting += tag == "blockquote"
        if tag == "br":
            self.breaks = min(self.breaks + 1, 2)
        elif tag in _HEADINGS or tag in _PARAGRAPHS:
            self.breaks = 2
        elif tag in _LINES:
            self.breaks = self.breaks or 1

    def handle_endtag(self, tag: str) -> None:
        self.quoting -= tag == "blockquote" and self.quoting > 0
        self.after_heading |= tag in _HEADINGS
        if tag in _PARAGRAPHS or tag in _HEADINGS or tag in _LINES:
            self.breaks = max(self.breaks, 1 if tag in _LINES else 2)

    def handle_data(self, data: str) -> None:
        if self.breaks and not (data := data.lstrip()):
            return
        if self.breaks:
            feeds = "\n" * (1 if self.after_heading else self.breaks)
            self.pieces.append(feeds + "> " * bool(self.quoting))
        self.pieces.append(data)
        self.breaks, self.after_heading = 0, False
