from datetime import date
from zoneinfo import ZoneInfo

import pytest

from core.histories.options import AmbiguousError
from core.histories.read import read_histories
from tests.histories.files import CASES, notes, read, table, utc


def dates(*written, **options):
    rows = [["date", "text"], *([date, f"post {n}"] for n, date in enumerate(written))]
    (history,) = read("a.csv", table(rows), **options)
    return [post.date for post in sorted(history.posts, key=lambda post: post.text)]


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-14T18:00:00Z",
        "2024-03-14 18:00:00 UTC",
        "2024-03-14T20:00:00.000+0200",
        "2024/03/14 18:00",
        "14/03/2024 18:00",
        "3/14/24 6:00 PM",
        "14.03.2024 18:00",
        "14 Mar 2024 18:00",
        "March 14th, 2024 at 1:00 pm EST",
        "Thu Mar 14 18:00:00 +0000 2024",
        "Thu, 14 Mar 2024 20:00:00 GMT+0200",
        "2024/03/14 1:00:00\u202fPM GMT-5",
        "2024-03-15 03:00:00 UTC+9",
        "2024-03-14 23:30 GMT+5:30",
        "2024-03-14 13:00 UTC\u221205:00",
        "2024-03-14 13:00 (UTC-5)",
        "2024-03-14 13:00 (EST)",
        "2024-03-14T14:00:00-04:00[America/New_York]",
        "2024-03-14 14:00 America/New_York",
        "March 14, 2024 at 11:00:00 AM Pacific Daylight Time",
        "Fri Mar 15 2024 02:45:00 GMT+0845 (Australian Central Western Standard Time)",
        "Thu Mar 14 2024 19:00:00 GMT+0100 (Mitteleuropäische Normalzeit)",
        "1710439200",
        "1710439200.0",
        "1710439200000",
        "1.7104392E+09",
        "45365.75",
        "45365,75",
        "20240314180000",
    ],
)
def test_spellings_of_one_moment(written):
    assert dates(written) == [utc(2024, 3, 14, 18)]


def test_a_later_date_settles_the_order_of_day_and_month():
    assert dates("01/02/2024", "13/02/2024") == [utc(2024, 2, 1), utc(2024, 2, 13)]
    assert dates("01/02/2024", "02/13/2024") == [utc(2024, 1, 2), utc(2024, 2, 13)]
    assert dates("02/02/2024") == [utc(2024, 2, 2)]


@pytest.mark.parametrize("others", [[], ["13/01/2024", "01/13/2024"]])
def test_an_order_that_nothing_settles_is_asked_for(others):
    with pytest.raises(AmbiguousError, match="01/02/2024 at line 2 could be day first"):
        dates("01/02/2024", *others)


def test_the_chosen_order_leaves_year_first_dates_alone():
    assert dates("01/02/2024", "2024/02/01", day_first=True) == [utc(2024, 2, 1)] * 2
    assert dates("01/02/2024", day_first=False) == [utc(2024, 1, 2)]


@pytest.mark.parametrize(
    "written",
    ["yesterday", "14 March", "10:30", "12", "31/02/2024", "9" * 30, "1 May 2024 9:00 XYZ"],
)
def test_an_unreadable_date_keeps_its_post_and_is_noted(written):
    people = read("a.csv", f"date,text\n{written},undated\n2024-03-01,dated\n")
    assert [(p.text, p.date) for p in people[0].posts] == [
        ("dated", utc(2024, 3, 1)),
        ("undated", None),
    ]
    assert "undated (line 2)" in notes(people)


def test_a_time_column_joins_the_date():
    (history,) = read("a.csv", "Date,Time,Text\n2024-03-14,6:00 PM,hi\n")
    assert history.posts[0].date == utc(2024, 3, 14, 18)


def test_offsets_as_forms_and_browsers_write_them():
    (history,) = read_histories(CASES / "gmt-offsets.csv")
    expected = [utc(2024, 3, 15, 2, 30), utc(2024, 3, 15, 6), utc(2024, 3, 16, 3)]
    assert [post.date for post in history.posts] == expected


def test_a_time_zone_column():
    people = read_histories(CASES / "timezone-column.csv")
    assert people[0].posts[0].date == utc(2021, 5, 2, 20, 40)
    assert "date “date” and “time”, time zone “timezone”" in notes(people)


@pytest.mark.parametrize(
    ("written", "zone"),
    [
        ("2024-03-14 23:30", "530"),
        ("2024-03-14 23:30", "5.5"),
        ("2024-03-14 23:30 IST", "+05:30"),
        ("2024-03-14 13:00", "-5"),
        ("2024-03-14 13:00", "-18000"),
        ("2024-03-14 13:00", "EST"),
        ("2024-03-14 13:00", "(GMT-05:00) Bogota"),
        ("2024-03-14 13:00", "Etc/GMT+5"),
        ("14 Mar 2024 2 pm", "america/new_york"),
        ("2024-03-14 14:00", "Eastern Time (US & Canada)"),
        ("2024-03-14 14:00", "(UTC-05:00) Eastern Time (US & Canada)"),
        ("2024-03-14 11:00", "PT"),
        ("2024-03-14 19:00", "Central European Time"),
        ("2024-03-15 03:00", "Tokyo"),
        ("2024-03-14 14:00", "New York"),
        ("2024-03-14 18:00:00 +0000 UTC", ""),
        ("2024-03-14 13:00:00 -0500 CDT", ""),
        ("March 14, 2024 2:00 PM ET", ""),
        ("March 14, 2024 2:00 PM Eastern Time", ""),
        ("14 March 2024 19:00 Central European Standard Time", ""),
        ("2024-03-15 02:00 +08:00 CST", ""),
        ("2024-03-15 04:30 ACDT", ""),
        ("45365.875", "+0300"),
        ("45365 21:00", "+0300"),
        ("2024-03-14 18:00", ""),
        ("2024-03-14 18:00 UTC", "+0900"),
        ("1710439200", "+0900"),
    ],
)
def test_a_zone_beside_a_date_applies_unless_the_date_has_its_own(written, zone):
    people = read("a.csv", table([["Date", "Time zone", "Text"], [written, zone, "hi"]]))
    assert people[0].posts[0].date == utc(2024, 3, 14, 18)
    assert "could not" not in notes(people)


@pytest.mark.parametrize("zone", ["CST", "(CST)", "IST"])
def test_an_abbreviation_that_zones_share_leaves_the_time_as_written(zone):
    people = read("a.csv", f"date,text\n2024-01-14 23:30 {zone},hi")
    assert people[0].posts[0].date == utc(2024, 1, 14, 23, 30)
    assert f"{zone.strip('()')} names several time zones" in notes(people)


def test_an_unknown_abbreviation_keeps_the_day_that_was_written():
    people = read("a.csv", "date,text\n2 Nov 2026 23:30 BRT,hi")
    assert people[0].posts[0].day == utc(2026, 11, 2).date()
    assert "BRT names no known time zone" in notes(people)


def test_cst_is_americas_in_a_file_that_has_cdt():
    people = read("a.csv", "date,text\n2024-01-14 12:00 CST,hi\n2024-07-14 13:00 CDT,ho")
    assert [post.date.hour for post in people[0].posts] == [18, 18]


@pytest.mark.parametrize("zone", ["CST", "Mars/Olympus", "-300", "../../etc", "+99"])
def test_a_zone_that_is_unknown_or_ambiguous_is_noted(zone):
    people = read("a.csv", f"date,tz,text\n2024-03-14 18:00,{zone},hi")
    assert people[0].posts[0].date == utc(2024, 3, 14, 18)
    assert "time zone could not be read, and was ignored (line 2)" in notes(people)


@pytest.mark.parametrize(
    ("header", "written", "hour"),
    [("Date (EST)", "13:00", 18), ("created_utc", "18:00", 18), ("date", "", 0)],
)
def test_the_headers_zone_comes_first_and_a_day_alone_stays(header, written, hour):
    people = read("a.csv", f"{header},tz,text\n2024-03-14 {written},+0900,hi")
    assert people[0].posts[0].date == utc(2024, 3, 14, hour)


@pytest.mark.parametrize(
    ("written", "zone", "day"),
    [
        ("2026-11-02T10:30:00+11:00", "", 2),
        ("2026-11-02 01:30", "", 2),
        ("2026-11-02", "", 2),
        ("2026-11-02", "UTC", 2),
        ("2026-11-02 01:30", "Europe/London", 2),
        ("2026-11-01T23:30:00Z", "Australia/Sydney", 2),
        ("2026-11-02T01:30:00Z", "", 1),
        ("2026-11-02 01:30", "UTC", 1),
        ("1793583000", "", 1),
    ],
)
def test_a_posts_day_is_the_writers_or_else_the_users(written, zone, day):
    (history,) = read("a.csv", table([["date", "tz", "text"], [written, zone, "hi"]]))
    assert history.in_zone(ZoneInfo("America/Denver")).posts[0].day == date(2026, 11, day)
