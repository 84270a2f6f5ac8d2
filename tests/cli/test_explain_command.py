import json
import os
import subprocess
import sys

import pytest

from core.phrases.constraints import Constraints
from core.reading.post import explain
from core.reports.phrases.terminal import render
from tests.samples import CALM, RENT

POST = f"Café again, I’m done.\r\n\r\n{RENT}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_equals_the_api_however_the_file_was_saved(cli, tmp_path, encoding):
    (tmp_path / "post.txt").write_bytes(POST.encode(encoding))
    flags = "--model mnb --search exact --max-phrases 2 --min-length 3 --min-share 0.1 "
    flags += "--max-share 0.4 --boundaries words --alpha 1 --seed 4 --json"
    status, out, err = cli("explain", tmp_path / "post.txt", *flags.split())
    expected = explain(POST, "mnb", Constraints(2, 3, 0.1, 0.4, "words"), 1, "exact", 4)
    assert (status, err, json.loads(out)) == (0, "", expected.to_dict())


def test_text_marks_the_phrases_and_obeys_no_escape_code(cli):
    post = f"\x1b[2J\x07 {RENT}"
    status, out, _ = cli("explain", "--model", "mnb", stdin=post.encode())
    result = explain(post, "mnb")
    assert (status, "\x1b" in out, "\\x1b[2J\\x07" in out) == (0, False, True)
    assert result.independent.phrases[-1].text[-20:] + "}" in out
    assert "\x1b[30;43m[" in render(result, colour=True)


def test_a_terminal_without_unicode_gets_the_result_too():
    command = [sys.executable, "-m", "phraselens", "explain", "--model", "mnb"]
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    ran = subprocess.run(command, input=POST.encode(), env=env, capture_output=True)
    assert (ran.returncode, b"Caf\\xe9 again" in ran.stdout) == (0, True)


def test_a_calm_post_gets_no_phrases(cli):
    _, out, _ = cli("explain", "--model", "mnb", stdin=CALM.encode())
    assert ("does not find this text stressed" in out, "Tied to" in out) == (True, False)


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        ([], b"", "empty"),
        ([], b"a" * 500_000, "100,000"),
        (["missing.txt"], b"", "missing.txt"),
        (["--min-share", "0.9"], b"hello", "min_share"),
        (["--encoding", "utf-8"], b"caf\xe9", "--encoding"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_exits_2_with_one_message(cli, args, stdin, cause):
    status, out, err = cli("explain", *args, stdin=stdin)
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True)
