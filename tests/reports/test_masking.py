"""All numbers and addresses here are invented."""

import phonenumbers
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phonenumbers import PhoneNumberFormat, PhoneNumberType

from core.reports.shared.masking import mask
from core.study.table import _masked_column


def check(marked):
    """What stands between « and » is to be hidden, and nothing else."""
    parts = marked.replace("»", "«").split("«")
    dotted = ["".join(c if c in "\r\n" else "•" for c in part) for part in parts]
    expected = "".join((parts, dotted)[at % 2][at] for at in range(len(parts)))
    assert mask("".join(parts)) == expected


@pytest.mark.parametrize(
    "gap", [*"-\u2010\u2011\u2012–—−－ \u00a0\u2009\u202f./·\n", " - ", "\\-", "-\r\n", "\u200b-"]
)
def test_a_number_is_hidden_whatever_joins_it(gap):
    check(f"Ring me on «202{gap}555{gap}0143» tonight.")
    check(f"Ring my mobile«202{gap}555{gap}143»tonight.")


@pytest.mark.parametrize(
    "marked",
    [
        "He rang from «(202)555-0143» 03/14/2024 23:10:05 and again.",
        "2024-03-14 23:10 «+44 20 7946 0958», 14.03.2024 «07700 900123» 9pm",
        "14 March 2024 «202-555-0143» 15 March, March 16 «(202) 555-0144» 3/17/24",
        "«202-555-0143 202-555-0144», «２０２-５５５-０１４３», «٢٠٢٥٥٥٠١٤٣»",
        "«06.12.10.20.24», «020 2019-2023», «2 0 2 5 5 5 0 1 4 3», «555 01 43»",
        "It cost $50 «202-555-1143» 50 mg, tel:«2025550143», 23:10-«202-555-0143»",
        "> ring «0161 496\n> 0000»",
        "«u/tamsin\\_okoro\\_88» and «tamsin\\_okoro@example.org» and «@a\\_b\\_c».",
        "«a\\\\_b\\.c@ex\\-ample\\.org», «www.example.org/a\\_b», *«@kim»*",
        "«tamsin#1234», «t.okoro\\_8#0042», «tamsin.bsky.social», «@tamsin.bsky.social».",
        "«tamsin＠example.org», «tam\u200bsin@example.org», «kim [at] example [dot] org»",
        "write to «quiet.fern at example dot com», or mail «quietfern<at>example.com»",
        "«quiet dot fern AT example DOT co DOT uk», «kim{at}example(.)org», «kim92 at gmail» ok",
        "«jo at example period com», but at this period I cope",
        "«kim at example.org», «kim underscore lee at example . com», see «kimlee dot me»",
        "snap: «mia.rose» and ig: «miarose» or Discord = «mia»\nmy insta is «xxmiaroxx» btw",
        "add me on snapchat «mia_rose» or «mia.rose» on tiktok, sc - «miar0se». kik me «mia99»",
        "ring «oh seven seven double zero nine zero zero one two three» later",
        "«kim[@]example[.]org», insta - «kim.l_22», or «oh seven seven double zero 900 123»",
        "«t.me/kim», «linktr.ee/kim», «kim92.me», «Example.Com», «kim.example.co.uk»",
    ],
)
def test_contact_details_go_and_what_is_beside_them_stays(marked):
    check(marked)


@pytest.mark.parametrize(
    "text",
    [
        "Unwell 2019-2023, 2019–2023, 2019 - 2023, 2018/2019 and 2017 2018 2019.",
        "Sertraline 50-100-150 mg, 25/50/100/150mg, then 50-100-150 and 100 150 200 250.",
        "37.5-75-112.5 mg; 1200-1500 kcal; 800-1000 a day; BMI 17.5 16.9 16.1; 120/80 mmHg",
        "Seen 2024-03-14T23:10:05+01:00, 01/02/2024-05/02/2024 and 14.03.2024 09:00-10:30.",
        "My insta is toxic. Instagram: makes me feel fat. I snap at mum and I can't handle life.",
        "On TikTok 24/7, on insta today.Then I cried at the dot on the wall, one or two times.",
        "BP 120/80 130/85 92/58 on standing.",
        "I owe £1 200 000, $1200-1500 or 1,200,000.",
        "I cut myself.Me and my mum argued. so tired.be kind. alone.me too. Awww.I hate it.",
        "I can't sleep.TV is on.Social media hurts.He/she said so.and/or not. Be @ 5.30 #2024",
    ],
)
def test_clinical_figures_and_sentences_stay(text):
    assert mask(text) == text


@pytest.mark.parametrize("style", [PhoneNumberFormat.INTERNATIONAL, PhoneNumberFormat.E164])
def test_every_countrys_example_number_is_hidden(style):
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        for kind in (PhoneNumberType.MOBILE, PhoneNumberType.FIXED_LINE):
            if number := phonenumbers.example_number_for_type(region, kind):
                check(f"Ring «{phonenumbers.format_number(number, style)}» now.")


@given(st.text(st.sampled_from("1207 -.\n\\_@#/u:aé\u200d½ﬁ\ud83d"), max_size=40))
def test_only_dots_replace_characters(text):
    assert all(new in (old, "•") for old, new in zip(text, mask(text), strict=True))


@pytest.mark.parametrize(
    ("name", "cells", "hidden"),
    [
        ("Mobile", ["7700900123", "7700900456"], True),
        ("q7", ["2125550123", "442079460123"], True),
        ("created_utc", ["1710439200", "1710439999"], False),
        ("phone use", ["3", "12"], False),
    ],
)
def test_a_column_of_plain_numbers_is_masked_if_they_are_phone_numbers(name, cells, hidden):
    assert (_masked_column(name, cells) == ["•••1", "•••2"]) is hidden
