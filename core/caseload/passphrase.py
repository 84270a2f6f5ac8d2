"""The passphrase of a caseload or a saved review: what is good enough, and its key."""

from unicodedata import normalize

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from ..errors import InputError

SCRYPT = {"length": 32, "n": 2**17, "r": 8, "p": 1}
"""Stored caseloads and reviews depend on these. No file can ask for more work."""
ENOUGH = 3
"""zxcvbn's score from 0 to 4. At 3, guessing takes over a hundred million tries."""
MOST_JUDGED = 72
"""zxcvbn takes no more characters than this."""


def check_passphrase(passphrase: str) -> None:
    """Refuse one that is short, common or a pattern."""
    from zxcvbn import zxcvbn  # its word lists take a moment to load

    judged = passphrase.strip()[:MOST_JUDGED]
    if not judged or zxcvbn(judged, ["phraselens", "passphrase", "caseload"])["score"] < ENOUGH:
        raise InputError("That passphrase is too easy to guess. Use three or four unrelated words.")


def key_of(passphrase: str, salt: bytes) -> bytes:
    """The same key however the passphrase's accents were typed."""
    return Scrypt(salt, **SCRYPT).derive(normalize("NFKC", passphrase).encode())
