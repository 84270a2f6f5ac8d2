"""Chats, of which only the chosen speaker's words are read."""

import json
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import phraselens as pl
from core.errors import InputError
from core.histories.options import AmbiguousError, ReadOptions, SpeakerError
from core.histories.read import stream_records
from core.histories.report import report
from tests.histories.files import SOURCES, Upload, dated, read, texts, utc, zipped

LAYOUTS = {
    "android": "3/14/25, 9:0{}\u202fPM - {}: {}",
    "android, day first": "14/03/2025, 21:0{} - {}: {}",
    "german": "14.03.25, 21:0{} - {}: {}",
    "spanish": "14/3/25 9:0{}\xa0p.\xa0m. - {}: {}",
    "year first": "2025-03-14, 9:0{} p.m. - {}: {}",
    "finnish": "14.3.2025 klo 21.0{} - {}: {}",
    "iphone": "[14/3/2025, 9:0{}:00\u202fPM] {}: {}",
    "iphone, no contact": "\u200e[14.03.25, 21:0{}:00] ~\u202f{}: {}",
    "web": "[21:0{}, 14/03/2025] {}: {}",
    "log": "2025-03-14 21:0{} {}: {}",
    "log in words": "[14 March 2025 21:0{}] {}: {}",
    "telegram, copied": "{1}, [14.03.2025 21:0{0}]\n{2}\n",
    "discord, copied": "{1} — 14/03/2025 21:0{0}\n{2}",
}
TALK = [(1, "Ann", "one"), (2, "Bo ❤️", "secret\nsecret too"), (3, "Ann", "two\nlines: more")]


def chat(layout="android", talk=TALK):
    return "\n".join(LAYOUTS[layout].format(*message) for message in talk)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_speakers_words_are_read(layout):
    talk = [*TALK[:2], (3, "Ann", "two\nlines")]
    assert dated(read("a.txt", chat(layout, talk), speaker="ann")) == [
        ("Ann", utc(2025, 3, 14, 21, 1), "one"),
        ("Ann", utc(2025, 3, 14, 21, 3), "two\nlines"),
    ]


@pytest.mark.parametrize("speaker", [None, "Cy", ""])
def test_a_chat_asks_for_its_speaker_and_lists_them(speaker):
    with pytest.raises(SpeakerError, match=r"speaker whose words to read: “Ann”, “Bo ❤️”\.$"):
        read("a.txt", chat(), speaker=speaker)


def test_nothing_of_the_others_is_kept_or_reported():
    people = read("a.txt", chat(), speaker="Ann")
    records = list(stream_records(Upload("a.txt", chat()), ReadOptions(speaker="Ann")))
    assert "secret" not in repr([people, records]) + report(people)
    assert texts(people) == {"Ann": ["one", "two\nlines: more"]}


@pytest.mark.parametrize("layout", ["android", "log"])
@pytest.mark.parametrize("way", [lambda line: line.replace(" ", "\xa0"), "\u200e  {}".format])
def test_odd_spaces_give_no_message_to_the_speaker_above(layout, way):
    content = "\n".join([chat(layout, TALK[:1]), way(chat(layout, TALK[1:2]))])
    assert texts(read("a.txt", content, speaker="Ann")) == {"Ann": ["one"]}


def test_a_message_whose_speaker_is_unclear_is_named_and_not_read():
    (history,) = read("a.txt", chat() + "\n3/14/25, 9:05 PM | Bo: secret\nsecret", speaker="Ann")
    assert "secret" not in repr(history)
    assert [note.where for note in history.unread] == ["line 6"]


def test_a_quick_run_is_one_post_and_a_pause_ends_it():
    talk = [(1, "Ann", "the pills"), (2, "Ann", "all of them"), (7, "Ann", "bye"), (8, "Bo", "no")]
    assert texts(read("a.txt", chat(talk=talk), speaker="Ann")) == {
        "Ann": ["the pills\nall of them", "bye"]
    }


def test_whatsapps_own_words_are_no_posts():
    said = ["<Media omitted>", "\u200eimage omitted", "This message was deleted"]
    said += ["IMG-1.jpg (file attached)\nmy arm", "sorry \u200e<This message was edited>"]
    system = '3/14/25, 9:00 PM - Bo changed the name to "Plan: secret"\nsecret\n'
    content = system + chat(talk=[(1, "Ann", text) for text in said])
    assert texts(read("a.txt", content, speaker="Ann")) == {"Ann": ["my arm\nsorry"]}


def test_the_others_dates_and_the_sequence_settle_the_order():
    def first_day(*days):
        lines = (f"{day}, 9:00 - {'Bo' if n else 'Ann'}: hi" for n, day in enumerate(days))
        return read("a.txt", "\n".join(lines), speaker="Ann")[0].posts[0].day

    assert first_day("3/4/25", "13/4/25") == date(2025, 4, 3)
    assert first_day("3/4/25", "3/5/25", "4/1/25") == date(2025, 3, 4)
    with pytest.raises(AmbiguousError, match="day first or month first"):
        first_day("3/4/25", "3/5/25")


@pytest.mark.parametrize("name", ["_chat.txt", "WhatsApp Chat with Bo.txt"])
def test_a_zips_attachments_are_named_and_not_read(name):
    (history,) = read("a.zip", zipped({name: chat(), "letter.txt": "secret"}), speaker="Ann")
    assert [note.where for note in history.unread] == ["letter.txt"]


def test_a_pasted_log_with_date_headings():
    log = "14 March 2025\nMe: one\nHonestly: two\nDr Jo Day: secret\n\n15 March 2025\nMe: three"
    assert dated(read("ann.txt", log, speaker="Me")) == [
        ("ann", utc(2025, 3, 14), "one\nHonestly: two"),
        ("ann", utc(2025, 3, 15), "three"),
    ]


def test_a_text_that_only_looks_like_a_chat_can_be_read_whole():
    text = "Rant: the bus\n\nWin: the quiz"
    with pytest.raises(SpeakerError, match="looks like a chat"):
        read("a.txt", text)
    assert texts(read("a.txt", text, speaker="")) == {"a": ["Rant: the bus", "Win: the quiz"]}


def test_a_chat_in_a_table_is_read_by_speaker_too():
    assert texts(read("a.csv", "From,Message\nAnn,one\nBo,two", speaker="Ann")) == {"Ann": ["one"]}


def test_a_telegram_chat():
    with pytest.raises(pl.InputError, match=r"“Person A”, “Person B”\. Use the keyword speaker"):
        pl.read_histories(SOURCES / "telegram")
    assert texts(pl.read_histories(SOURCES / "telegram", speaker="Person A")) == {
        "Person A": ["Long shift today.", "I really want to end my life."]
    }


def telegram(kind, *messages):
    usual = {"id": 1, "type": "message", "from": "Ann", "from_id": "user1"}
    usual |= {"date": "2025-03-15T08:00:00", "date_unixtime": "1741986000"}
    return {"name": "Bo", "type": kind, "id": 7, "messages": [usual | m for m in messages]}


def test_telegrams_zone_quotations_and_forwarded_messages():
    quoting = {"text": [{"type": "blockquote", "text": "theirs"}, "mine"]}
    export = telegram("personal_chat", quoting, {"text": "secret", "forwarded_from": "Bo"})
    (post,) = read("result.json", json.dumps(export), speaker="Ann")[0].posts
    assert post.text == "> theirs\nmine"
    assert post.date == utc(2025, 3, 14, 21)
    assert post.offset == timedelta(hours=11)


def test_two_speakers_of_one_name_are_told_apart():
    export = telegram("private_group", {"text": "one"}, {"text": "two", "from_id": "user2"})
    people = read("result.json", json.dumps(export), speaker="Ann (user2)")
    assert texts(people) == {"Ann (user2)": ["two"]}


def test_a_whole_accounts_private_messages_stay_unread():
    public = telegram("public_supergroup", {"text": "one"}, {"text": "two", "from_id": "user2"})
    chats = [telegram("personal_chat", {"text": "secret"}), public]
    account = {
        "personal_information": {"user_id": 1, "first_name": "Ann"},
        "chats": {"list": chats},
    }
    people = read("result.json", json.dumps(account), speaker="Ann")
    assert texts(people) == {"Ann": ["one"]}
    assert "Not read: private messages" in report(people)
    chats.pop()
    with pytest.raises(pl.InputError, match="Not read: private messages"):
        read("result.json", json.dumps(account))


def test_a_command_names_its_flag(cli):
    status, _, err = cli("rank", SOURCES / "whatsapp")
    assert status == 2
    assert "Use --speaker NAME." in err


WORDS = st.text("ab :-[]/1,\n", max_size=20)


@settings(max_examples=60)
@given(st.sampled_from(sorted(LAYOUTS)), st.lists(st.tuples(WORDS, WORDS), min_size=2, max_size=4))
def test_whatever_the_other_speaker_types_stays_out(layout, turns):
    talk = [m for a, b in turns for m in [(1, "Ann", f"mine {a}"), (2, "Bo", f"Z{b}Z")]]
    people = read("a.txt", chat(layout, talk), speaker="Ann")
    assert "Z" not in "".join(post.text for post in people[0].posts)


OTHER_APPS = {
    "LINE": "21:0{n}\t{name}\t{text}\n",
    "IRC": "[21:0{n}] <{name}> {text}\n",
    "Slack": "{name}  9:0{n} PM\n{text}\n\n",
    "DiscordChatExporter": "[14/03/2025 21:0{n}] {name}\n{text}\n\n",
    "Teams": "[9:0{n} PM] {name}\n{text}\n",
    "Skype": "{name}, 9:0{n} PM\n{text}\n\n",
    "Google Chat": "{name}, Mar 14, 9:0{n} PM\n{text}\n\n",
    "Zoom": "21:0{n}:11 From {name} to Everyone:\n\t{text}\n",
    "KakaoTalk": "[{name}] [9:0{n} PM] {text}\n",
    "Telegram on a Mac": "{name}, [14 Mar 2025 at 21:0{n}:00]:\n{text}\n\n",
    "Telegram on an iPhone": "> {name}:\n{text}\n\n",
    "Telegram on Android": "{name}:\n{text}\n\n",
    "WhatsApp with a month's name": "Mar 14, 9:0{n} PM - {name}: {text}\n",
    "WhatsApp in Arabic": "14\u200f/3\u200f/2025\u060c 9:0{n} \u0645 - {name}: {text}\n",
}


@pytest.mark.parametrize("app", OTHER_APPS)
def test_other_apps_logs_are_read_by_speaker(app):
    said = [("Ann", "how are you"), ("Bo", "I cut myself"), ("Ann", "oh no")]
    log = "".join(OTHER_APPS[app].format(n=n, name=a, text=b) for n, (a, b) in enumerate(said))
    with pytest.raises(SpeakerError):
        read("a.txt", log)
    assert texts(read("a.txt", log, speaker="Ann")) == {"Ann": ["how are you", "oh no"]}


UNKNOWN_LAYOUTS = [
    "{name}\n{text}\n",
    "{name}\n{text}\nMar 14, 2025 9:0{n}:11 pm\n",
    "21:0{n}\n{name}\n{text}\n",
    "{name} 2025-03-14 21:0{n}:00\n{text}\n\n",
    "2025-03-14 21:0{n} | {name} | {text}\n",
    "14/03/2025,21:0{n}:00,{name},+447700900123,{text}\n",
    "From: {name}\nType: sms\nSent: 14 Mar 2025 21:0{n}\n\n{text}\n\n",
    "On 14 Mar 2025, at 21:0{n}, {name} wrote:\n{text}\n\n",
    "00:00:0{n}.000 --> 00:00:09.000\n<v {name}>{text}\n\n",
    "u/{name} • {n}h ago\n{text}\n\n",
    "{name} - {text}\n",
    "<{name}> {text}\n",
    "{name}\t{text}\n",
    "{name}:{text}\n",
]


@pytest.mark.parametrize("layout", UNKNOWN_LAYOUTS)
@pytest.mark.parametrize("speaker", [None, "Ann"])
def test_a_chat_in_an_unknown_layout_is_refused_unless_it_is_said_to_be_none(layout, speaker):
    said = [("Ann", "how are you"), ("Bo", "I cut myself")] * 2
    log = "".join(layout.format(n=n, name=a, text=b) for n, (a, b) in enumerate(said))
    with pytest.raises(SpeakerError, match="“Ann”, “Bo”, in a layout that is not read"):
        read("a.txt", log, speaker=speaker)
    assert "I cut myself" in str(texts(read("a.txt", log, speaker="")))


@pytest.mark.parametrize("headings", [("Monday", "Tuesday"), ("Mon", "Tue"), ("March", "April")])
def test_a_diarys_days_are_no_speakers(headings):
    diary = "".join(f"{heading}\nSlept 5 hours.\n\n" for heading in headings * 3)
    assert "Slept 5 hours." in str(texts(read("a.txt", diary)))


@pytest.mark.parametrize(
    "layout", ["{name}, 8:30\n{text}\n\n", "[8:30] {name}\n{text}\n\n", "{name}:\n{text}\n\n"]
)
def test_a_food_diary_is_no_chat_and_a_speaker_who_was_not_found_is_noted(layout):
    diary = "".join(layout.format(name=meal, text="skipped it") for meal in ("Lunch", "Dinner") * 2)
    assert "No chat" not in report(read("a.txt", diary))
    assert "No chat was recognised" in report(read("a.txt", diary, speaker="Ann"))


def test_a_terminals_colour_gives_nobody_anothers_words():
    log = f"[21:01] <Ann> {'a long day ' * 30}\n\x1b[32m[21:02] <Bo> I cut myself\n"
    assert "cut" not in read("a.txt", log, speaker="Ann")[0].posts[0].text


def test_an_export_of_imessages_is_refused_by_name():
    log = "May 17, 2022  5:29:42 PM\nBo\nI cut myself\n\nMay 17, 2022  5:30:02 PM\nMe\noh no\n"
    with pytest.raises(InputError, match="iMessages"):
        read("a.txt", log)


BOTH_SIDES = {
    "sms.csv": "type,body\nSent,mine\nReceived,theirs\n",
    "android.csv": "address,type,body\n+15550143,2,mine\n+15550143,1,theirs\n",
    "iphone.csv": "is_from_me,text\n1,mine\n0,theirs\n",
    "named.csv": "Type,Sender Name,Text\nOutgoing,,mine\nIncoming,Bo,theirs\n",
    "bot.json": '[{"role": "user", "content": "mine"}, {"role": "assistant", "content": "theirs"}]',
}


@pytest.mark.parametrize("name", BOTH_SIDES)
def test_a_table_of_sent_and_received_messages_asks_for_a_side(name):
    with pytest.raises(SpeakerError, match="Sent or Received"):
        read(name, BOTH_SIDES[name])
    assert texts(read(name, BOTH_SIDES[name], speaker="sent")) == {name.split(".")[0]: ["mine"]}
    assert [*texts(read(name, BOTH_SIDES[name], speaker="Received")).values()] == [["theirs"]]


def test_a_side_keeps_a_studys_participants_apart():
    content = "participant,direction,text\nA,inbound,one\nA,outbound,How are you?\nB,inbound,two\n"
    assert texts(read("a.csv", content, speaker="Received")) == {"A": ["one"], "B": ["two"]}


@pytest.mark.parametrize(
    "log",
    [
        "Sent to me today\n" * 40 + "14/03/2025, 21:02 - Ann: hi\n14/03/2025, 21:09 - Bo: I cut\n",
        ("Ann: hi\n" + "and more\n" * 6 + "Bo: I cut\n" + "and more\n" * 6) * 3,
    ],
    ids=["below a preface", "of long messages"],
)
def test_a_chat_is_known_though_few_of_its_lines_name_a_speaker(log):
    with pytest.raises(SpeakerError):
        read("a.txt", log)
    assert "cut" not in str(texts(read("a.txt", log, speaker="Ann")))
