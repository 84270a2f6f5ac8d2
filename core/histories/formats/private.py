"""Conversations, which hold other people's words and are never read as someone's posts."""

from collections.abc import Iterable

from ..names import plain
from ..options import NotPostsError

_LAYOUTS = (
    {"permalink", "from", "to"},  # Reddit's messages
    {"threadid", "from", "to", "body"},
    {"message", "channelurl"},  # Reddit's chats
    {"message", "conversationtype"},
    {"sendername", "timestampms"},  # Messenger and Instagram
    {"dmconversation"},  # X
)


def refuse_messages(names: Iterable[str]) -> None:
    """Refuse the columns or keys of private messages, whatever their file is called."""
    known = set(map(plain, names))
    if any(layout <= known for layout in _LAYOUTS):
        raise refusal()


def refusal() -> NotPostsError:
    return NotPostsError(
        "These are private messages, which hold other people's words and are not read. "
        "Give the export's posts and comments, or the whole zip."
    )
