"""The reading list with the shipped models, from Python and from the terminal."""

import json
from datetime import date, datetime
from pathlib import Path

import pytest

import phraselens as pl
from core.caseload import saved
from core.caseload.case import Case
from tests.review.fake import history

STORED = Path(__file__).parents[1] / "fixtures" / "review-v1"
POSTS = (
    ("05-02", "I keep thinking about killing myself."),
    ("06-03", "The tomatoes are ripe, and the bread is in the oven."),
    ("06-04", "I cut my arm again last night, on purpose."),
    "Мне очень тяжело сегодня, и я не могу спать.",
)


@pytest.mark.parametrize("since", [date(2025, 6, 1), datetime(2025, 6, 1, 9), "2025-06-01"])
def test_the_list_since_a_date(since):
    reading = pl.reading_list(history(*POSTS), since)
    entry = reading.entries[0]
    assert (entry.index, entry.signs[0].concept, entry.read_first) == (2, "self-harm", True)
    assert (reading.outside[0].index, reading.counts.unreadable) == (0, 1)
    assert "on purpose" in reading._repr_html_()


def test_bad_input_is_refused():
    for given, message in [
        ((["Tea"],), "one History"),
        ((history("\ud83d"),), "broken"),
        ((history("a" * 500_001),), "past the limit"),
    ]:
        with pytest.raises(pl.InputError, match=message):
            pl.reading_list(*given)
    with pytest.raises(pl.InputError, match="ends before"):
        pl.reading_list(history("Tea"), "2025-06-01", end="2025-05-01")


def test_the_command_takes_an_export_and_a_saved_review_beside_it(cli, tmp_path):
    export, review = tmp_path / "ana.csv", tmp_path / "ana.phraselens"
    export.write_text("date,text\n" + "".join(f'2025-{d} 12:00,"{t}"\n' for d, t in POSTS[:3]))
    review.write_text(saved.save(Case(history(*POSTS[:2])), "tea for two"))
    status, out, _ = cli("review", export, "--since", "2025-06-01")
    places = [out.index(part) for part in ("Read first", "on purpose", "outside these", "killing")]
    assert (status, places, "not clinically validated" in out) == (0, sorted(places), True)
    (found,) = json.loads(cli("review", review, export, "--json", stdin=b"tea for two")[1])
    assert (found["person"], found["counts"]["posts"], found["new"]) == ("Ana", 3, [2])
    status, out, err = cli("review", export, "--since", "1/6/25")
    assert (status, out, "year first" in err) == (2, "", True)


def test_the_command_reads_a_passphrase_from_its_input(cli):
    locked = STORED / "locked.phraselens"
    status, out, _ = cli("review", locked, "--json", stdin="café au lait\n".encode())
    assert (status, json.loads(out)[0]["since"]) == (0, "2025-06-01")
    status, _, err = cli("review", locked)
    assert (status, "needs its passphrase" in err) == (2, True)


def test_a_flag_replaces_only_its_own_date_in_a_saved_review(cli):
    (found,) = json.loads(
        cli("review", STORED / "open.phraselens", "--end", "2025-06-03", "--json")[1]
    )
    assert (found["since"], found["end"]) == ("2025-06-01", "2025-06-03")
