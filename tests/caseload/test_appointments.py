from copy import deepcopy
from dataclasses import replace
from datetime import date

import pytest

from core.errors import InputError
from core.reports.review import html, note
from core.reports.review.terminal import reading_text
from core.review.dates import Dates
from core.review.work import Item
from tests.review.fake import history, listed, of_case, person
from tests.samples import MARKUP

DAY = date(2025, 6, 14)


def note_of(case, day=DAY):
    return note.note_of(of_case(case), case.draft(), day)


def choose(case, place, *quotes, **written):
    case.on(case.ids[place]).item = Item(list(quotes), **written)


def shown(case):
    return [post.text for post in of_case(case).in_view]


def test_closing_freezes_the_note_moves_the_date_on_and_starts_a_blank_one():
    case = person(("06-02", "I will die."), ("06-14", "I cut."), "An undated walk")
    choose(case, 0, said="Denies a plan")
    case.notes = "See in two weeks"
    case.close(first := note_of(case))
    case.join(person(("06-20", "Fresh"), source="july.csv"))
    second = note.as_text(note_of(case, date(2025, 6, 28)))
    assert case.closed[0].note == first
    assert case.dates == Dates(DAY)
    assert shown(case) == ["Fresh"]
    assert not [old for old in ("Denies", "two weeks", "I will die", "ana.csv") if old in second]


def test_an_older_saved_copy_does_not_bring_a_closed_note_back():
    case = person(("06-02", "I will die."))
    choose(case, 0, said="Denies a plan")
    case.notes = "See in two weeks"
    copy = deepcopy(case)
    case.close(note_of(case))
    case.join(copy)
    assert not case.items()
    assert not case.notes


def test_what_was_discussed_no_longer_asks_to_be_read_and_what_was_not_still_does():
    case = person(("06-02", "I will die."), ("06-03", "I cut."))
    choose(case, 0)
    assert note_of(case).facts["Read-first posts left unreviewed"] == "1"
    case.close(note_of(case))
    assert [entry.text for entry in of_case(case).outside] == ["I cut."]
    assert (case.summary().to_review, case.summary().read_first) == (0, 1)
    case.dates = Dates()
    assert len(shown(case)) == 2


def test_a_post_that_came_to_hand_after_the_appointment_is_new_unless_it_is_old():
    case = person(("06-10", "Tea"))
    case.close(note_of(case))
    case.join(person(("01-01", "Snow"), ("06-12", "I die on Friday."), ("06-14", "Home"), "Pasted"))
    assert shown(case) == ["I die on Friday.", "Home", "Pasted"]
    assert of_case(case).changes[0].startswith("First mention: a suicide plan")


def test_an_appointment_covers_no_later_post_and_cannot_precede_the_last():
    case = person(("06-10", "Tea"), ("06-20", "Rain"))
    case.close(note_of(case))
    assert shown(case) == ["Rain"]
    with pytest.raises(InputError, match="last appointment was on 14 Jun"):
        case.close(note_of(case, date(2025, 6, 1)))


def test_a_discussed_post_that_is_edited_asks_to_be_read_again():
    case = person(("06-10", "A hard week at work and at home."))
    choose(case, 0)
    case.close(note_of(case))
    case.join(person(("06-10", "A hard week at work and at home. I will die.")))
    assert [entry.quotes for entry in of_case(case).entries] == [("I will die.",)]


def test_only_what_an_edit_adds_to_a_closed_post_is_a_change_and_only_once():
    old = "I cut. It was a hard week at work and at home."
    case = person(("05-02", old), ("06-10", "Tea"))
    case.close(note_of(case))
    case.join(person(("05-02", f"{old} I starve."), ("06-10", "Tea")))
    new, gone = of_case(case).changed
    assert (new.how, new.sign.text) == ("New", "I starve.")
    assert gone.what.startswith("self-harm")
    case.close(note_of(case))
    assert of_case(case).changes[0].startswith("No posts since")


def test_the_note_has_the_clinicians_choices_and_no_other_finding():
    case = person(
        ("05-02", "412 days clean. I cut today, @ana_b. I starve. Perhaps I die."),
        ("06-03", "I purge."),
        ("06-04", "I will die."),
    )
    case.author, case.consent, case.consent_day = "Dr Okafor", "Her Reddit posts", date(2025, 5, 1)
    case.notes, case.dates = "Ask about meals", Dates(date(2025, 6, 1))
    choose(case, 0, "I cut today, @ana_b.", "I starve.", asked="When?", action="Safety\nplan")
    case.on(case.ids[0]).correct(of_case(case).posts[0].found[0].as_correction())
    assert note.as_text(note_of(case)).split("\n\n")[1:4] == [
        "Person: Ana\nDate: 14 Jun 2025\nAuthor: Dr Okafor\n"
        "Agreed to share: Her Reddit posts (on 1 May 2025)\nSource: ana.csv\n"
        "Period: since 1 Jun 2025\nPosts: 2 posts, 3 Jun 2025 to 4 Jun 2025; 1 more outside the "
        "dates\nRead-first posts left unreviewed: 1",
        '2 May 2025, outside the period: "412 days clean. I cut today, @ana_b. I starve. Perhaps I '
        'die."\n  Confirmed by the clinician: Self-harm\n  Suggested by the model: Restricting food'
        "\n  Asked: When?\n  Action: Safety plan",
        "Clinician's comments:\nAsk about meals",
    ]
    assert "abc" not in note.as_text(note_of(case))
    for write in (note.as_text, note.as_html):
        assert "uicide" not in write(note_of(case)).split("Models:")[0]
        hidden = write(note.masked(note_of(case)))
        assert not [private for private in ("ana_b", "Ana", "ana.csv") if private in hidden]


def test_a_long_post_is_quoted_as_passages_with_their_context():
    filler = " ".join(f"Day {n} was long." for n in range(20))
    case = person(f"{filler} I cut. {filler} I starve. I purge.")
    choose(case, 0, "I cut.", "I purge.")
    (item,) = note_of(case).items
    assert item.text == "… Day 19 was long. I cut. Day 0 was long. … I starve. I purge."


def test_a_dismissed_sign_leaves_nothing_grave_in_the_record():
    case = person(("06-03", "This bus makes me die."))
    choose(case, 0)
    given = of_case(case).posts[0].found[0].as_correction()
    for status in ("dismissed", "figurative"):
        case.on(case.ids[0]).correct(replace(given, status=status))
        assert "uicide" not in note.as_text(note_of(case))


def test_a_post_stays_text_everywhere():
    text = f"I cut <img src=x>\x1b[2J\u202e {MARKUP}"
    case = person(("06-03", text), name="<img>\x1b", source="<img>")
    case.notes = case.author = case.consent = text
    choose(case, 0, said=text)
    reading = of_case(case)
    for page in (
        reading._repr_html_(),
        html.post_html(reading.posts[0], ((2, 5),)),
        html.REVIEW.change(listed(history(text.split("\x1b")[0])).changed[0]),
        note.as_html(note_of(case), html.REVIEW.chart(reading, reading.timeline)),
    ):
        assert "<img" not in page
        assert "img src=x" in page
    assert not {"\x1b", "\u202e"} & {*reading_text(reading), *note.as_text(note_of(case))}
