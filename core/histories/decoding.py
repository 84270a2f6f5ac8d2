"""The one place where users' bytes become text."""

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "iso-8859-1", "mac-roman"]
"""What English text is saved in. A guess among more than these is often wrong on a short file."""


def encoding_of(data: bytes) -> str:
    """The encoding of these bytes. chardet names none where many are control characters."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)
    return found["encoding"] or "utf-8"


def ungarbled(text: str) -> str:
    """Text that a program once saved wrongly, as ``donâ€™t``, would lose its denial."""
    import ftfy

    return ftfy.fix_encoding(text)
