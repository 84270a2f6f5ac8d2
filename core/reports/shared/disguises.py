"""Contact details that are spelled out or only introduced: "kim at mail dot org", "snap: kim"."""

import re
from collections.abc import Iterator

from ...text.language import listed

_MAIL_HOSTS = "gmail|googlemail|hotmail|outlook|yahoo|icloud|protonmail|proton|aol|gmx"
_ENDINGS = "com|org|net|edu|gov|io|uk|fr|ca|au|nz|eu|nl|de|es|ie|co|me|info"
_AT = r"(?: ?@ ?| at | ?[(\[{<] ?(?:at|@) ?[)\]}>] ?|[-_]at[-_])"
_DOT = r"(?:\.| \. | dot | period | ?[(\[{<] ?(?:dot|\.) ?[)\]}>] ?|[-_]dot[-_])"
_SPELLED_DOT = r"(?: dot | ?[(\[{<]dot[)\]}>] ?)"
_DIGIT = r"(?:(?:double|triple) )?(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b"
_SPELLED = re.compile(
    rf"(?<![\w.+%'-])[\w.+%'-]{{1,64}}(?:(?:{_DOT}| underscore )[\w+-]{{1,64}}){{0,3}}{_AT}"
    rf"(?:(?:[\w-]{{1,63}}{_DOT}){{1,4}}(?:{_ENDINGS})|{_MAIL_HOSTS})\b"
    rf"|(?<![\w-])(?:[\w-]{{1,63}}{_SPELLED_DOT}){{1,4}}(?:{_ENDINGS})\b"
    rf"|\b{_DIGIT}(?:[ ,-]{{1,2}}{_DIGIT}){{6,20}}"
    rf"|\b{_DIGIT}(?:[ -]{_DIGIT}){{2,5}}(?:[ -]\d{{3,4}}\b){{2}}",
    re.IGNORECASE,
)

_APP = (
    r"\b(?:snap(?:chat)?|sc|insta(?:gram)?|ig|tiktok|tt|discord|telegram|kik|twitter|tumblr|skype"
    r"|signal|whatsapp|reddit|facebook|fb|twitch|youtube|yt|venmo|cashapp|psn|xbox|steam|roblox"
    r"|gamertag|user ?name|handle)(?: (?:id|name|tag|handle|user ?name|account))?"
)
_NAME = r"(?P<name>[^\W\d][\w.-]{1,40}(?<![.-]))"
_LIKE_A_HANDLE = r"(?=[^\W\d_]{0,40}(?:[\d_]|\.(?-i:[a-z]{2})|\.[a-z][\d_]))"
_SURE = (
    rf"{_APP}(?: ?[:=>-]{{1,2}} ?| is | as |'s | me (?:at |on )?| ){_LIKE_A_HANDLE}{_NAME}",
    rf"(?<![\w.-]){_LIKE_A_HANDLE}{_NAME} on {_APP}\b",
    rf"{_APP} ?[:=] ?{_NAME}(?= ?(?:[,;|)\r\n]|$))",
)
_UNLESS_A_WORD = (rf"{_APP} ?[:=] ?{_NAME}", rf"\b(?:my|her|his|their) {_APP}(?: is|'s) {_NAME}")
_HANDLES = {re.compile(form, re.IGNORECASE): form in _SURE for form in (*_SURE, *_UNLESS_A_WORD)}


def disguised_spans(text: str) -> Iterator[tuple[int, int]]:
    """The name of an app stays, and so does an ordinary word after it: "my insta is toxic"."""
    yield from (found.span() for found in _SPELLED.finditer(text))
    for pattern, sure in _HANDLES.items():
        for found in pattern.finditer(text):
            if sure or not all(map(listed, found["name"].lower().split("-"))):
                yield found.span("name")
