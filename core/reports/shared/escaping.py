"""Characters in users' text that must be spelled out before it is shown."""

import re

DIRECTION_CONTROLS = "\u202a-\u202e\u2066-\u2069"
"""Embeddings, overrides and isolates. They make text read in another order than it is stored."""
SURROGATES = "\ud800-\udfff"
"""Half an emoji, or a byte of a file name that is not UTF-8. No file can hold one."""
_UNSEEN = re.compile(f"[{DIRECTION_CONTROLS}{SURROGATES}]")


def visible(text: str) -> str:
    """For where text is drawn without markup. A direction control shows as, say, ⟨U+202E⟩."""
    return _UNSEEN.sub(lambda found: f"⟨U+{ord(found[0]):04X}⟩", text)
