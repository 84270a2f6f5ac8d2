"""What is good enough to lock a caseload or a saved review."""

from ..errors import InputError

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
