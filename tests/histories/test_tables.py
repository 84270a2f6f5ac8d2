import openpyxl
import pytest

from core.errors import InputError
from core.histories import limits
from core.histories.history import History, Post
from core.histories.options import AmbiguousError, ReadOptions
from core.histories.preview import TEMPLATE, preview
from core.histories.read import read_histories, stream_records
from core.histories.records import PlacedPost
from tests.histories import files
from tests.histories.files import FIXTURES, Upload, notes, read, skips, table, texts, utc, workbook

CLEAN = (FIXTURES / "posts.csv").read_text("utf-8")
HEADER, _, BODY = CLEAN.partition("\n")
ROWS = list(files.csv.reader(CLEAN.splitlines()))
PEOPLE = [
    History(
        "007",
        (Post("Café shift ran late, and I can’t sleep", utc(2024, 3, 14, 10), "1"),),
        label="1",
    ),
    History(
        "ann",
        (
            Post('She said "rest"; I tried', utc(2024, 3, 2, 11, 30), "0"),
            Post("Exam week\n\nNA", utc(2024, 3, 15, 11), "0"),
        ),
        label="0",
    ),
]
AS_SAVED = {
    "clean": CLEAN,
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("é", "e\u0301"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": table(ROWS, delimiter=";"),
    "tabs": table(ROWS, delimiter="\t"),
    "bars": table(ROWS, delimiter="|"),
    "sep line": "sep=;\n" + table(ROWS, delimiter=";"),
    "spaces after commas": "\n".join(
        ", ".join(table([[cell]]).strip() for cell in row) for row in ROWS
    ),
    "other names": f" User Name ,Date (UTC),TITLE,Post_Text,Label\n{BODY}",
    "title": f"Posts\n\n{CLEAN}",
    "details": f"Title,My export\nComment,for the clinic\n{CLEAN}",
    "empty rows": CLEAN.replace("\n", "\n,,,,\n  \n"),
    "empty column": CLEAN.replace("\n", ",\n"),
    "reversed": table(row[::-1] for row in ROWS),
    "two files joined": CLEAN.replace("\nann", f"\n\ufeff{HEADER}\nann", 1),
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_table_as_people_save_it_reads_like_a_clean_one(way):
    assert read("Posts.CSV", AS_SAVED[way]) == PEOPLE


def test_json_and_a_workbook_read_like_the_table():
    assert read_histories(FIXTURES / "posts.json") == PEOPLE
    assert read("a.xlsx", workbook(Posts=[["Export"], [], *ROWS])) == PEOPLE


def test_the_template_reads():
    people = read("template.csv", TEMPLATE)
    assert [(history.person, len(history.posts)) for history in people] == [("A", 2), ("B", 1)]
    assert not skips(people)


def test_a_table_that_names_nobody_is_one_person_named_after_the_file():
    assert texts(read("ann.csv", "text\nNA\nnull\nWell, typed with a comma\n")) == {
        "ann": ["NA", "null", "Well, typed with a comma"]
    }


def test_each_skipped_row_has_its_reason_and_line():
    people = read(
        "a.csv",
        'author,text\nann,"one\ntwo"\nann,\nann,[removed]\nann,"one\ntwo"\nann,a,b\n'
        "just text\n[deleted],hello\n,hello\nbo,[deleted]\nTotal,\n",
    )
    assert texts(people) == {"ann": ["one\ntwo"], "bo": []}
    assert skips(people) == [
        ("empty", "line 4"),
        ("deleted", "line 5"),
        ("duplicate", "line 6"),
        ("deleted", "line 12"),
        ("broken row", "line 8"),
        ("broken row", "line 9"),
        ("deleted or missing author", "line 10"),
        ("deleted or missing author", "line 11"),
        ("empty", "line 13"),
    ]
    assert [skip.person for skip in people[0].skipped] == ["ann"] * 3
    assert [skip.person for skip in people[0].unowned] == [None] * 5


def test_an_unclosed_quote_costs_only_its_own_row():
    people = read("a.csv", 'author,text\nann,"open\nann,two\nann,"open again\nann,"3, 4"\nann,5\n')
    assert texts(people) == {"ann": ["two", "3, 4", "5"]}
    assert skips(people) == [("broken row", "line 2"), ("broken row", "line 4")]


def test_quotes_typed_as_punctuation_stay():
    assert texts(read("a.tsv", 'user\ttext\nann\t"Fine," she said\n')) == {
        "ann": ['"Fine," she said']
    }


def test_the_same_words_on_another_day_or_from_another_person_are_no_duplicate():
    people = read("a.csv", "user,date,text\na,2024-03-01,hi\na,2024-03-02,hi\nb,2024-03-01,hi\n")
    assert texts(people) == {"a": ["hi", "hi"], "b": ["hi"]}


def test_a_label_that_varies_is_not_the_persons():
    (history,) = read("a.csv", "user,text,label\na,one,1\na,two,0\n")
    assert (history.label, [post.label for post in history.posts]) == (None, ["1", "0"])


def test_near_identical_names_are_kept_apart_with_a_note():
    people = read("a.csv", "user,text\nann,one\nAnn,two\nZoe\u0308,three\nZoë ,four\n")
    assert texts(people) == {"ann": ["one"], "Ann": ["two"], "Zoë": ["three", "four"]}
    assert "letter case" in notes(people)


@pytest.mark.parametrize(
    ("content", "cause", "choice", "expected"),
    [
        ("text,body\none,two\n", "“text” and “body”", {"text_column": "Body"}, {"a": ["two"]}),
        ("user,author,text\nu,v,hi\n", "the person", {"person_column": "user"}, {"u": ["hi"]}),
        ("user,author,text\nu,v,hi\n", "the person", {"person_column": ""}, {"a": ["hi"]}),
        (
            "Diary\nday;words\n1;hi, you\n",
            "No column",
            {"text_column": "words"},
            {"a": ["hi, you"]},
        ),
        (
            "kind,words\ncomment,hi\npost,ho\n",
            "No col",
            {"text_column": "words"},
            {"a": ["hi", "ho"]},
        ),
    ],
)
def test_an_ambiguous_table_names_the_cause_and_the_option(content, cause, choice, expected):
    with pytest.raises(AmbiguousError, match=cause) as raised:
        read("a.csv", content)
    assert [raised.value.option] == list(choice)
    assert texts(read("a.csv", content, **choice)) == expected


def test_a_table_of_reddit_posts_and_comments_is_not_ambiguous():
    assert texts(read("a.csv", "title,selftext,body\nT,one,\n,,two\n")) == {
        "a": ["T\n\none", "two"]
    }


@pytest.mark.parametrize("choice", [{}, {"text_column": "words"}])
def test_a_table_with_no_header_is_refused_without_quoting_it(choice):
    with pytest.raises(InputError, match="column") as raised:
        read("a.csv", "ann,a secret worry\nann,another\n", **choice)
    assert "secret" not in str(raised.value)


def test_a_guessed_encoding_is_noted_and_can_be_chosen():
    content = "text\nI can’t find the café\n".encode("mac-roman")
    assert texts(read("a.csv", content)) == {"a": ["I can’t find the café"]}
    assert "MacRoman" in notes(read("a.csv", content))
    assert "Windows-1252" in notes(read("a.csv", content.decode("mac-roman").encode("cp1252")))
    assert texts(read("a.csv", content, encoding="mac-roman")) == {"a": ["I can’t find the café"]}
    assert "could not be decoded" in notes(read("a.csv", content, encoding="utf-8"))


@pytest.mark.parametrize("encoding", ["klingon", "hex", "utf-16", "idna"])
def test_an_encoding_that_does_not_fit_is_refused(encoding):
    with pytest.raises(InputError, match="encoding"):
        read("a.csv", "text\nhello\n", encoding=encoding)


def test_a_workbook_keeps_what_its_cells_show():
    book = openpyxl.Workbook()
    book.active.append(["user", "date", "text"])
    book.active.append([7, utc(2024, 3, 1).date(), 42.0])
    book.active.append([12.0, None, "one_x000D_\ntwo"])
    book.active["A2"].number_format = "000"
    people = read("a.xlsx", files.saved(book))
    assert texts(people) == {"007": ["42"], "12": ["one\ntwo"]}
    assert people[0].posts[0].date == utc(2024, 3, 1)


def test_a_merged_cell_stands_in_each_of_its_rows():
    book = openpyxl.Workbook()
    rows = [["Export"], ["text", "date", "user"], ["one", "2024-03-01", "ann"], ["two"], []]
    for row in [*rows, ["three", None, "bo"], ["four"], ["five"]]:
        book.active.append(row)
    for cells in ("A1:C1", "B3:B4", "C3:C5", "C6:C7"):
        book.active.merge_cells(cells)
    people = read("a.xlsx", files.saved(book))
    assert texts(people) == {"ann": ["one", "two"], "bo": ["three", "four"]}
    assert [post.date for post in people[0].posts] == [utc(2024, 3, 1)] * 2
    assert (people[0].skipped, skips(people)) == ((), [("deleted or missing author", "row 8")])


def test_a_strict_open_xml_workbook():
    people = read_histories(files.CASES / "strict.xlsx")
    assert texts(people) == {"Wren": ["I could not face dinner again."]}


def test_garbled_characters_are_repaired_and_noted():
    people = read("a.csv", "text\nâme\nI donâ€™t")
    assert texts(people) == {"a": ["âme", "I don’t"]}
    assert "were repaired (line 3)" in notes(people)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
@pytest.mark.parametrize("post", ["I don’t", "didn’t eat", "I DON’T WANT TO DIE"])
def test_a_file_too_short_to_show_its_encoding_keeps_its_denial(post, encoding):
    assert texts(read("a.txt", post.encode(encoding))) == {"a": [post]}


@pytest.mark.parametrize(("saved", "guessed"), [("cp1252", "mac-roman"), ("mac-roman", "cp1252")])
def test_a_wrong_guess_between_windows_and_mac_keeps_the_contractions(saved, guessed):
    post = "I’m not suicidal, it’s fine, I’ve stopped and I won’t start"
    assert texts(read("a.txt", post.encode(saved), encoding=guessed)) == {"a": [post]}
    assert texts(read("a.txt", "mi país, Dalí")) == {"a": ["mi país, Dalí"]}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_encoding_is_found_after_a_long_start_in_ascii(encoding):
    content = "text\n" + ("plain " * 50_000 + "\n") * 4 + "I don’t say “café”\n"
    file = Upload("a.csv", content.encode(encoding))
    assert read_histories(file)[0].posts[-1].text == "I don’t say “café”"
    streamed = [item for item in stream_records(file) if isinstance(item, PlacedPost)]
    assert streamed[-1].text == "I don’t say “café”"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stream_whose_start_shows_no_encoding_asks_and_misreads_nothing(encoding, monkeypatch):
    monkeypatch.setattr(limits, "STREAMED_BYTES", 99)
    file = Upload("a.csv", ("text\n" + "plain " * 50_000 + "\nI don’t").encode(encoding))
    with pytest.raises(AmbiguousError, match="Choose its encoding"):
        list(stream_records(file))
    assert [*stream_records(file, ReadOptions(encoding=encoding))][-1].text == "I don’t"
    assert read_histories(file)[0].posts[-1].text == "I don’t"


@pytest.mark.parametrize("post", ["I can’t go on 😭", "I don’t mean “fine” ❤️"])
def test_one_bad_byte_spoils_no_other_post(post):
    (history,) = read("a.csv", f"text\n{post}\n".encode() + b"caf\xe9 trip\n")
    assert history.posts[0].text == post


@pytest.mark.parametrize("header", ['"","arm","response"', ",arm,response", '"arm","response"'])
def test_row_numbers_cost_neither_the_header_nor_a_row(header):
    file = Upload("a.csv", f"{header}\n1,app,one\n2,app,two\n3,app,three\n")
    assert preview(file, ReadOptions()).names == ["arm", "response"]
    assert texts(read("a.csv", file.content, text_column="response")) == {
        "a": ["one", "two", "three"]
    }


def test_a_codebook_is_no_sheet_of_posts():
    codebook = [["variable", "comment"], ["arm", "Of the trial"], ["diary", "What they wrote"]]
    book = workbook(Codebook=codebook, Data=[["arm", "diary"], ["app", "one"]])
    assert preview(Upload("a.xlsx", book), ReadOptions()).names == ["arm", "diary"]
    assert texts(read("a.xlsx", book, text_column="diary")) == {"a": ["one"]}


@pytest.mark.parametrize(
    ("sheets", "names"),
    [
        (("Posts", "Comments"), ["fay", "gus"]),
        (("May", "June"), ["fay, May", "fay, June", "gus, May", "gus, June"]),
    ],
)
def test_like_named_sheets_of_two_workbooks_stay_apart(sheets, names):
    book = workbook(**{sheet: [["text"], [sheet]] for sheet in sheets})
    people = read("a.zip", files.zipped({"fay.xlsx": book, "gus.xlsx": book}))
    assert [history.person for history in people] == names


def test_every_sheet_of_posts_is_read():
    book = workbook(About=[["An export"]], Ann=[["text"], ["one"]], Bo=[["text"], ["two"]])
    people = read("a.xlsx", book)
    assert texts(people) == {"Ann": ["one"], "Bo": ["two"]}
    assert "not read (About)" in notes(people)


def test_a_preview_shows_the_top_without_ip_addresses():
    top = preview(Upload("a.csv", "who,IP,words\n" + "ann,192.0.2.1,hi\n" * 9), ReadOptions())
    assert (top.names, top.rows) == (["who", "words"], [{"who": "ann", "words": "hi"}] * 5)


def test_a_list_of_posts_that_was_cut_off_is_recovered():
    cell = r"""['Caf\xc3\xa9', "It's late\n", '[deleted]', 'Cut sho"""
    people = read("a.csv", table([["User", "Post", "Label"], ["u", cell, "Ideation"]]))
    assert people[0].posts == (Post("Café"), Post("It's late"), Post("Cut sho"))
    assert (people[0].label, skips(people)) == ("Ideation", [("deleted", "line 2, post 3")])
    assert "cut off" in notes(people)


@pytest.mark.parametrize("text", ["['tis the season", "[sighs] fine", "['a'] is a list"])
def test_a_post_that_starts_like_a_list_stays_whole(text):
    assert texts(read("a.csv", table([["User", "Post"], ["u", text]]))) == {"u": [text]}


def test_the_cssrs_file_opens_as_it_is(shared):
    people = read_histories(shared / "data/cssrs/500_Reddit_users_posts_labels.csv")
    assert len(people) == 500
    assert sum(len(history.posts) + len(history.skipped) for history in people) == 9127
    assert sum(history.label in ("Ideation", "Behavior", "Attempt") for history in people) == 293
    assert notes(people).count("cut off") == 28


def test_odd_spaces_in_a_name_do_not_split_a_person():
    content = "name,text\nAnn Lee,one\nAnn\u00a0Lee,two\nAnn  Lee ,three"
    assert texts(read("a.csv", content)) == {"Ann Lee": ["one", "two", "three"]}


def test_a_codebook_may_number_its_variables_and_a_topic_is_no_variable():
    codebook = [["no", "variable", "comment"], [1, "arm", "Of the trial"], [2, "q7", "Their words"]]
    book = workbook(Codebook=codebook, Data=[["arm", "q7"], ["app", "one"]])
    assert preview(Upload("a.xlsx", book), ReadOptions()).names == ["arm", "q7"]
    posts = [["text", "topic"], *([f"post {n}", ("sleep", "mood")[n % 2]] for n in range(4))]
    book = workbook(Posts=posts, Scores=[["sleep", "mood"], [1, 2]])
    assert len(texts(read("a.xlsx", book))["a"]) == 4


def test_a_sheet_stays_apart_from_a_file_of_its_name():
    book = workbook(Jan=[["text"], ["one"]], Feb=[["text"], ["two"]])
    people = read("a.zip", files.zipped({"fay.xlsx": book, "Jan.csv": "text\nthree\n"}))
    assert texts(people) == {"fay, Jan": ["one"], "fay, Feb": ["two"], "Jan": ["three"]}


def test_me_is_someone_else_in_each_file():
    tables = {f"{name}.csv": f"person,text\nMe,by {name}\n" for name in ("fay", "gus")}
    people = read("a.zip", files.zipped(tables))
    assert texts(people) == {"fay, Me": ["by fay"], "gus, Me": ["by gus"]}


def test_a_column_of_row_names_needs_no_name():
    top = preview(Upload("a.csv", '"","answer"\n"p1","one"\n"p2","two"\n'), ReadOptions())
    assert top.rows == [{"answer": "one"}, {"answer": "two"}]
