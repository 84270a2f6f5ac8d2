"""Talking a quotation over with its writer: what to ask, and what the answer changes."""

from dataclasses import replace

from ..signs.concepts import FIGURATIVE, OTHER, PRESENT
from .posts import ReadPost
from .work import DISMISSED, Item, Judged, Work, words_of

MEANT = "I meant it"
ANSWERS = {
    MEANT: PRESENT,
    "It was a joke": FIGURATIVE,
    "It is a lyric or a quotation": OTHER,
    "It is about someone else": OTHER,
}
"""Each answer, and the status that it gives a sign."""

OPENING = "What was happening for you when you wrote this?"
SINCE = "How have things been since?"
FOLLOWING = {
    "suicide": "How often do thoughts like this come, and how are they today?",
    "self-harm": "What happens just before, and how have you been managing since?",
    "abuse": "How safe do you feel at the moment?",
    "physical-signs": "How has your body been since?",
    "harm-to-others": "How do you feel towards them now?",
    "voices": "What is it like when this happens?",
    "restriction": "What has a day's eating been like lately?",
    "bingeing": "What tends to come before times like this, and after them?",
    "purging": "What tends to come before times like this, and after them?",
    "driven-exercise": "What is it like on a day when you rest?",
    "body-image": "How much of your day do thoughts like this take up?",
    "hopelessness": "How do the next few weeks look to you?",
    "isolation": "Who have you been able to talk to?",
    "substance-use": "What does it help with, and what does it make harder?",
    "sleep": "What are your nights like at the moment?",
    "protective": "What about this has helped?",
}
"""Model-written, and reviewed by no clinician. None names a sign, since the model may be wrong."""


def questions(post: ReadPost, item: Item) -> tuple[str, str]:
    """Two open questions. The second follows the gravest firm sign that is the writer's own."""
    signs = [judged.sign for judged in _quoted(post, item)]
    own = {sign.concept for sign in signs if sign.firm and sign.status == PRESENT}
    return OPENING, next((asked for name, asked in FOLLOWING.items() if name in own), SINCE)


def withdraw_answer(work: Work) -> None:
    """Put each sign back as it was before the answer, unless it has been changed since."""
    if not (item := work.item):
        return
    for key, before in item.overruled.items():
        if (now := work.corrections.get(key)) and now.status == ANSWERS.get(item.answer):
            work.withdraw(now)
            if before:
                work.correct(before)
    item.answer, item.overruled = "", {}


def give_answer(work: Work, post: ReadPost, answer: str) -> None:
    """Note the answer, and correct the quoted signs. Withdraw any earlier answer first.

    "I meant it" only overrules a sign that was taken for a joke. It confirms no other: the writer
    has not seen the model's reading of their words, and may have meant something milder.
    """
    assert work.item
    work.item.answer, status = answer, ANSWERS[answer]
    for judged in _quoted(post, work.item):
        if answer != MEANT or judged.sign.status == FIGURATIVE:
            correction = replace(judged.as_correction(), status=status)
            work.item.overruled[correction.key] = judged.correction
            work.correct(correction)


def _quoted(post: ReadPost, item: Item) -> list[Judged]:
    """The signs in the sentences that the post was chosen for, or in all of it."""
    return [
        judged
        for judged in post.found
        if judged.sign.status != DISMISSED
        and (not item.quotes or any(words_of(judged.sign.text) in quote for quote in item.quotes))
    ]
