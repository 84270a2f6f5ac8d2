from pathlib import Path

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("headers", "locked"),
    [({"X-Forwarded-For": "192.0.2.7"}, True), ({"Host": "localhost"}, False)],
)
def test_a_request_through_a_proxy_needs_a_login(monkeypatch, headers, locked):
    monkeypatch.setattr(type(st.context), "headers", headers)
    app = AppTest.from_file(str(ROOT / "pages/study.py"), default_timeout=60).run()
    assert (app.title[0].value == "PhraseLens is locked") == locked
