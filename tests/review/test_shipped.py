"""The reading list with the shipped models, from Python and from the terminal."""

import json
from datetime import date, datetime
from pathlib import Path

import pytest

import phraselens as pl
from core.caseload import saved
from core.caseload.case import Case
from core.encoders.encoder import Encoder
from core.review.assemble import ranking_from
from core.review.readers import load_readers
from tests.ranking.toy import TINY
from tests.review.fake import found_in, history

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


def test_its_rankings_are_those_of_rank_with_a_ranker_on_another_encoder_too():
    posts, names = history(*POSTS, "..."), ["suicide-risk", TINY]
    findings = found_in(posts, load_readers(rankers=names))
    for name, used in zip(names, findings.rankers, strict=True):
        assert ranking_from(posts, findings, used) == pl.rank(posts, name)


def test_a_ranker_on_the_sign_readers_encoder_costs_no_pass(monkeypatch):
    readers, passes, encode = load_readers(), [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *given: passes.append(given[0]) or encode(*given))
    readers.read(["Tea in the garden."])
    assert passes.count(readers.signs.encoder) == 1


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
    review.write_text(saved.save(Case(history(*POSTS[:2]), "")))
    status, out, _ = cli("review", export, "--since", "2025-06-01")
    places = [out.index(part) for part in ("Read first", "on purpose", "outside these", "killing")]
    assert (status, places, "not clinically validated" in out) == (0, sorted(places), True)
    (found,) = json.loads(cli("review", review, export, "--json")[1])
    assert (found["person"], found["counts"]["posts"], found["new"]) == ("Ana", 3, [2])
    status, out, err = cli("review", export, "--since", "1/6/25")
    assert (status, out, "year first" in err) == (2, "", True)


def test_the_command_reads_a_passphrase_from_its_input(cli):
    locked = STORED / "locked.phraselens"
    status, out, _ = cli("review", locked, "--json", stdin="café au lait\n".encode())
    assert (status, json.loads(out)[0]["since"]) == (0, "2025-06-01")
    status, _, err = cli("review", locked)
    assert (status, "needs its passphrase" in err) == (2, True)
