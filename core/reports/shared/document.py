"""The frame of a report that prints."""

from dataclasses import dataclass

from .escaping import escape
from .notice import NOTICE
from .style import STYLE

# The policy makes a browser refuse any script or request, whatever the file might come to hold.
_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 11pt/1.5 system-ui, sans-serif; color: #1d2a2e; background: #fff;
  max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.6rem; overflow-wrap: anywhere; } h2 { font-size: 1.15rem; break-after: avoid; }
article { border-top: 1px solid #ccc; padding: .8rem 0; }
article, tr, svg { break-inside: avoid; } mark, span { print-color-adjust: exact; }
@page { margin: 18mm; } @media print { body { margin: 0; max-width: none; font-size: 10pt; } }
</style>"""


@dataclass(frozen=True)
class Report:
    """A title and escaped HTML, with the clinician's notes."""

    title: str
    body: str
    notes: str
    style: str = ""

    def html(self) -> str:
        """One self-contained file."""
        notes = f'<h2>Clinician\'s notes</h2><p class="pl-text">{escape(self.notes)}</p>'
        return (
            f'<!doctype html><html lang="en"><head>{_HEAD}{STYLE}<style>{self.style}</style>'
            f"<title>PhraseLens report</title></head><body><main><h1>{escape(self.title)}</h1>"
            f'<p class="pl-small">{NOTICE}</p>{notes if self.notes.strip() else ""}{self.body}'
            "</main></body></html>"
        )
