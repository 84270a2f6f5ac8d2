"""The words that differ between two wordings of a post."""

from difflib import SequenceMatcher

from ..shared.escaping import escape

AROUND = 4


def changes_html(before: str, after: str) -> str:
    """Each change with a few words around it: removed words struck out, new ones underlined."""
    old, new = before.split(), after.split()
    lines = []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(AROUND):
        pieces = []
        for change, *ends in group:
            gone, come = " ".join(old[ends[0] : ends[1]]), " ".join(new[ends[2] : ends[3]])
            marked = (("span", gone),) if change == "equal" else (("del", gone), ("ins", come))
            pieces += [f"<{tag}>{escape(words)}</{tag}>" for tag, words in marked if words]
        lines.append(f'<p class="pl-text">{" ".join(pieces)}</p>')
    return "".join(lines) or "<p>Only the spacing.</p>"
