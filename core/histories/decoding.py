"""The one place where users' bytes become text."""

import re

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1252", "iso-8859-1", "mac-roman"]
"""What English text is saved in. A guess among more than these is often wrong on a short file."""
_APOSTROPHE = re.compile(
    r"\b((?:do|does|did|ca|wo|ai|is|was|are|were|have|has|had|could|would|should|must|need)n"
    r"|i|you|s?he|it|we|they|that|there|who|what|let|[a-z]{1,30}(?=(?-i:Õ)))"
    r"(?-i:[íÕ])(?=(?:[tmsd]|ve|re|ll)\b)",
    re.IGNORECASE,
)
"""Windows' apostrophe is í on a Mac, and the Mac's is Õ on Windows."""


def encoding_of(data: bytes, most: int) -> str | None:
    """The encoding of the first ``most`` of these bytes, or ``None`` if they are not text."""
    import chardet

    return chardet.detect(data, max_bytes=most, include_encodings=ENCODINGS)["encoding"]


def ungarbled(text: str) -> str:
    """Text that was once saved wrongly, as ``donâ€™t`` or ``donÕt``, would lose its denial."""
    import ftfy

    return text if text.isascii() else _APOSTROPHE.sub(r"\1’", ftfy.fix_encoding(text))
