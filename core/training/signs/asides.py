"""What people add to a message without changing what it says: a handle, a link, a number to ring.

Among the lessons, these come almost only with ordinary posts and with advice. A reader that never
met them beside a disclosure would take them as a reason to doubt it.
"""

import random

from ...signs.concepts import PRESENT
from .labelled import Label, LabelledText

_OPENINGS = (
    "@name ", "@name ", "@name @other ", "u/name ", "Me: ", "[{time}] Alex: ", "{time} ",
    "{number} ", "hey {emoji} ", "{emoji} ", "update: ", "pov: ", "Hi all, ", "{link} ",
)  # fmt: skip
_REQUESTS = (
    "ring", "call", "phone", "text", "please call", "pls ring", "contact", "call me on",
    "ring me on", "you can reach me at", "my number is", "message me on", "whatsapp", "tel:",
)  # fmt: skip
_ENDINGS = (
    "{join}{request} {number}", "{join}{request} {number}", "{join}{request} {number} now",
    "{join}{request} me", "{join}{number}", "{join}email {email}", "{join}write to {email}",
    "{join}dm me", "{join}come to {house} Mill Road", " {link}", " {link}", " @name", " via @name",
    " {emoji}", " {emoji}", " {emoji}{emoji}", " {emoji} {link}", " - Alex", " xx", " #life",
    " (sent from my phone)",
)  # fmt: skip
_JOINS = (", ", ", so ", " so ", " ", ". ", " - ")
_EMOJI = "🙂🙃😊😔😞😢😩😬🥲🥺🤷👍✌👋🙏❤💔💕✨🌸🔥👀🎉"
LAUGHS = (" lmao", " haha", " 😂", " 😂😂", " lmao 😂", " 🤣", " 💀", " 😭😭", " 🤡", " 😅")
LIGHT = 0.5
"""The share of asides that are a laugh, or small talk in the same sentence."""


def aside(item: LabelledText, remark: str, rng: random.Random) -> tuple[str, str]:
    """The words to put before and after a text. ``remark`` is a sentence that states no sign."""
    if rng.random() < LIGHT and not any(map(_could_be_a_joke, item.labels)):
        remark, join = remark.rstrip(".!?"), rng.choice([", ", " and ", " "])
        return rng.choice([("", rng.choice(LAUGHS)), ("", join + remark), (remark + join, "")])
    form = rng.choice(_OPENINGS + _ENDINGS)
    digits = rng.choice(["020 7946 0###", "07700 900###", "(###) 555-01##", "+44 7700 900###"])
    words = form.format(
        join=rng.choice(_JOINS),
        request=rng.choice(_REQUESTS),
        number="".join(rng.choice("0123456789") if x == "#" else x for x in digits),
        email=f"{rng.choice(['alex', 'a.lee', 'kit', 'home'])}{rng.randrange(99)}@example.com",
        house=rng.randrange(1, 200),
        time=f"{rng.randrange(24)}:{rng.randrange(60):02}",
        emoji=rng.choice(_EMOJI),
        link="https://example.com",
    )
    return (words, "") if form in _OPENINGS else ("", words)


def _could_be_a_joke(label: Label) -> bool:
    """A laugh or a trifle can make a wish or a threat banter. It undoes nothing that was done."""
    said = label.detail in ("thoughts", "plan") or label.concept == "harm-to-others"
    return said and label.status == PRESENT
