from pathlib import Path

from streamlit.testing.v1 import AppTest

from pages.widgets.ranking import person as people_person

PAGE = Path(__file__).parents[2] / "pages" / "people.py"


def test_a_post_that_is_left_out_is_recorded_once_in_the_report(monkeypatch):
    reported = []
    monkeypatch.setattr(people_person, "review_person", lambda *args: reported.append(args[1]))
    app = AppTest.from_file(str(PAGE), default_timeout=60).run()
    next(button for button in app.button if button.label == "Leave it out").click().run()
    whole, rest = reported[0], reported[-1]
    assert len(rest.posts) == len(whole.posts) - 1
    assert [skip.reason for skip in rest.skipped] == ["left out by the reader"]
