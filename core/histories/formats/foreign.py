"""Files that no reader takes, and what to give in their place."""

import re
from collections.abc import Iterable

from ..names import plain
from ..options import NotPostsError
from ..sources import Source

_PICTURES = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff"}
_PICTURES |= {".svg", ".avif"}
_RECORDINGS = {".mp3", ".m4a", ".wav", ".ogg", ".mp4", ".mov", ".webm", ".avi"}
_OTHERS = {".xls", ".ods", ".numbers", ".doc", ".odt", ".pages", ".rtf", ".pdf", ".pptx"}
_OTHERS |= {".html", ".htm", ".js", ".sav", ".dta", ".rds", ".tar", ".tgz", ".7z", ".rar"}
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0...ftyp(hei|mif|avif)|II\*\0|MM\0\*", re.DOTALL
)
_MESSAGES = (
    {"permalink", "from", "to"},  # Reddit's messages
    {"threadid", "from", "to", "body"},
    {"message", "channelurl"},  # Reddit's chats
    {"message", "conversationtype"},
    {"sendername", "timestampms"},  # Messenger and Instagram
    {"dmconversation"},  # X
)
GIVE = "a .csv, .xlsx, .parquet, .json, .jsonl, .txt, .md, .docx or .xml file"
AS_JSON = "From Facebook, Instagram or Telegram, ask for the download in JSON and not HTML."
_TIKTOKS_TEXT = re.compile(
    rb"\W*(Chat History with |Date: \d{4}-\d\d-\d\d [\d:]{8}( UTC)?\s+(Comment|Link|Search Term): )"
)
_IMESSAGES = re.compile(rb"^\w{3} \d\d?, \d{4} +\d\d?:\d\d:\d\d [AP]M( \(.*\))?\r?\nMe\r?$", re.M)


def refuse(source: Source) -> None:
    """Refuse a file that no reader takes, going by its name and its first bytes."""
    if source.name.startswith("direct-message") and source.suffix == ".js":
        raise _private()
    if source.suffix in _OTHERS:
        raise NotPostsError(
            f"This kind of {source.suffix} file is not read. Give {GIVE}, a zip of them, "
            "or tweets.js from X's archive." + f" {AS_JSON}" * source.suffix.startswith(".htm")
        )
    with source.open() as stream:
        start = stream.read(20_000)
    if _TIKTOKS_TEXT.match(start):
        raise NotPostsError("This is TikTok's download as text. Ask TikTok for it in JSON.")
    if _IMESSAGES.search(start):
        raise NotPostsError(
            "This export of iMessages holds other people's words, and its layout is not read. "
            "Put the writer's name and a colon before each message."
        )
    is_picture = source.suffix in _PICTURES or _PICTURE.match(start)
    if is_picture or source.suffix in _RECORDINGS:
        raise NotPostsError(
            f"This is a {'picture' if is_picture else 'recording'}, and no text is read from one. "
            "Put its words in a text file or a table."
        )


def refuse_messages(names: Iterable[str]) -> None:
    """Refuse the columns or keys of private messages, whatever their file is called."""
    known = set(map(plain, names))
    if any(layout <= known for layout in _MESSAGES):
        raise _private()


def _private() -> NotPostsError:
    return NotPostsError(
        "These are private messages, which hold other people's words and are not read. "
        "Give the export's posts and comments, or the whole zip."
    )
