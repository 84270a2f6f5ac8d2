"""What a column's name says of its contents."""

import re
from collections.abc import Iterable
from unicodedata import normalize

WHO = (
    "(?:person|author|user|participant|patient|client|subject|respondent|student|member|writer"
    "|poster|sender|account|serviceuser|youngperson|child|pupil|employee|volunteer|commenter)"
)
_CODE = "(?:id|code|number|no|nr|num|ref|reference|identifier|pseudonym|alias|initials)"
_POST = "(?:post|comment|message|tweet|entry|submission|response|status|caption)"
_DONE = "(?:created|creation|posted|posting|published|publication|publish|written|sent|submitted)"
_DATE = "(?:date(?:and)?time|date|timestamp)"
_OF = "(?:of(?:the)?)?"
_UTC = "(?:utc|gmt|local)?"

FIRST_NAME = "(?:first|given|fore)name"
SURNAME = "(?:last|family|sur)name"
TIME = f"(?:{_POST}|{_DONE}|local)?time{_OF}(?:{_POST}|{_DONE}|day)?{_UTC}"

# For each role, patterns from the most to the least telling, for names as ``bare`` spells them.
_TIERS = {
    "text": (
        "text|body|selftext|post|message|content|comment|fulltext|tweet|posttext|postbody"
        "|postcontent|commenttext|commentbody|tweettext|messagetext|bodytext",
        "posts|texts|sentence|writing|entry|caption|comments",
        f"{_POST}(?:text|body|content)|(?:text|body|content){_OF}{_POST}|textcontent|rawtext"
        "|(?:diary|journal)entry|(?:socialmedia|forum|reddit|facebook|instagram)post",
    ),
    "title": ("title", "posttitle", "headline", f"title{_OF}{_POST}|{_POST}title|subjectline"),
    "person": (
        "person|author|user|username|nick|nickname|screenname|handle|participant|patient",
        "(?:person|author|user|subject|participant|patient|client)id",
        f"{WHO}s?{_CODE}|{_CODE}{_OF}{WHO}",
        f"{WHO}s?(?:full|user|screen|display)?name|name{_OF}{WHO}|{WHO}handle",
        f"(?!subject){WHO}|redditor|(?:posted|written|created|sent|submitted)by",
        "(?:your|full|display)?name",
        "who|from|pseudonym|alias",
        FIRST_NAME,
        SURNAME,
        "subject",
    ),
    "date": (
        "createdutc|createdat|datecreated|createddate",
        "date|datetime|postdate|dateposted|postedat|postedon|publishedat",
        f"{_POST}?{_DONE}?{_DATE}{_OF}{_POST}?{_DONE}?{_UTC}(?<!^timestamp)"
        f"|{_POST}?{_DONE}(?:at|on){_UTC}",
        "createdtime",
        "timestamp|created|posted|published|socialtimestamp|timestampms",
        "recordeddate|daterecorded|when|sent|submitted|written",
        TIME,
    ),
    "zone": (f"(?:{_POST}|local)?(?:timezone|tz)(?:name|id|offset)?|(?:utc|gmt)offset",),
    "label": ("label", "stress", "stressed", "stresslabel", "class"),
    "id": ("id", "commentid", "tweetid", "postid"),
    "context": ("context", "subreddit"),
    "group": ("postid", "group"),
    "confidence": ("confidence",),
}
SENT, RECEIVED = "Sent", "Received"
_SIDES = dict.fromkeys(("sent", "outgoing", "outbound", "out"), SENT)
_SIDES |= dict.fromkeys(("received", "incoming", "inbound", "inbox", "in"), RECEIVED)
_SIDES |= {"user": SENT, "assistant": RECEIVED, "system": RECEIVED}  # a chatbot's log
_YES, _NO = ("1", "true", "yes"), ("0", "false", "no")
ROLES = tuple(_TIERS)
_KNOWN = re.compile("|".join(pattern for patterns in _TIERS.values() for pattern in patterns))


def plain(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", normalize("NFKC", name[:200]).casefold()) or name.strip()


def bare(name: str) -> str:
    """A ``plain`` name, without any remark in brackets, as in "Date (UTC)"."""
    return plain(re.sub(r"(?<=\w)\s*\(.*\)\s*$", "", name[:200]))


def words(name: str) -> list[str]:
    """A name's words, in lower case. "RecipientID" has two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", normalize("NFKC", name[:200]))
    return re.findall(r"[^\W\d_]+", spaced.casefold())


def tiers(name: str) -> dict[str, int]:
    """The roles that a name suggests, each with how well: 0 is best."""
    name = bare(name)
    if not _KNOWN.fullmatch(name):
        return {}
    return {
        role: tier
        for role, patterns in _TIERS.items()
        for tier, pattern in reversed(list(enumerate(patterns)))
        if re.fullmatch(pattern, name)
    }


def sides(name: str, names: Iterable[str]) -> dict[str, str]:
    """In a table of messages, the cells of this column that say which way a message went."""
    if re.fullmatch("(is)?(fromme|outgoing)|issender", name := bare(name)):
        return dict.fromkeys(_YES, SENT) | dict.fromkeys(_NO, RECEIVED)
    if name == "type" and {"address", "body"} <= set(map(plain, names)):  # Android's own table
        return _SIDES | {"1": RECEIVED, "2": SENT}
    is_named = re.fullmatch("(message|sms)?(direction|type)|role|sent(or)?received", name)
    return _SIDES if is_named else {}
