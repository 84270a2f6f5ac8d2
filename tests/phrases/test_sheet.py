from core.phrases.sheet import Sheet, Sheets, Wording
from core.reports.shared.masking import mask


def test_a_phrase_that_stands_twice_is_marked_where_it_was_chosen():
    sheet = Sheet(Wording("so tired, so tired"))
    sheet.mark(sheet.quote(10, 18), "Relevant")
    sheet.reword(f"I am {sheet.text}")
    assert sheet.placed_marks() == {(15, 23): "Relevant"}


def test_half_a_number_in_an_earlier_mark_is_masked():
    sheet = Sheet(Wording("Ring 0161 496 0000 now"))
    sheet.mark(sheet.quote(0, 13), "Relevant")
    sheet.reword("Ring me")
    assert sheet.earlier_marks() == (("Ring 0161 496", "Relevant"),)
    assert sheet.earlier_marks(mask) == (("Ring ••••••••", "Relevant"),)


def test_the_same_words_bring_back_a_note_only_for_the_same_person():
    sheets = Sheets()
    sheets.show("I can't go on", "ann")
    sheets.open.notes = "Ring Ann"
    for whose in ("bob", ""):
        sheets.show("I can't go on", whose)
        assert sheets.open.notes == ""
        assert sheets.has_work
    sheets.show("I can't go on", "ann")
    assert sheets.open.notes == "Ring Ann"
    assert sheets.others == []


def test_a_persons_post_is_hidden_while_they_are_locked_away_and_its_notes_return():
    sheets = Sheets()
    sheets.show("I can't go on", "ann")
    sheets.open.notes = "Ask about Sunday."
    sheets.keep_to([])
    assert sheets.open is None
    assert sheets.others == []
    assert sheets.has_work
    sheets.keep_to(["ann"])
    assert [sheet.notes for sheet in sheets.others] == ["Ask about Sunday."]


def test_a_pasted_post_is_nobodys_and_stays_in_view():
    sheets = Sheets()
    sheets.show("I can't go on")
    sheets.keep_to([])
    assert sheets.open.text == "I can't go on"
