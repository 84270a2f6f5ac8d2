"""What every Altair chart shares: its colours, and being drawn as a picture for paper."""

import base64
import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from ...errors import InputError

TEAL, ORANGE, BLUE, GREY = "#2a9aa0", "#d0701c", "#4a8ce8", "#8a8f93"
"""Each has a contrast of at least 3 to 1 with both the light page and the dark one."""
_DRAW = """
import base64, json, sys, vl_convert
for chart, form in json.load(sys.stdin):
    if form == "svg":
        picture = vl_convert.vegalite_to_svg(chart, allowed_base_urls=[]).encode()
    else:
        picture = vl_convert.vegalite_to_png(chart, ppi=300, allowed_base_urls=[])
    print(base64.b64encode(picture).decode())
"""
LEGEND: dict[str, Any] = {
    "title": None,
    "orient": "bottom",
    "direction": "vertical",
    "labelLimit": 0,
    "symbolType": "stroke",
    "symbolSize": 500,
}
"""One entry a line, which no narrow column can clip."""
DASHES = [[1, 0], [7, 3], [2, 3], [9, 3, 2, 3]]


def draw(charts: Sequence[tuple[Any, str]], width: int = 380) -> list[bytes]:
    """Each chart as "svg" or "png".

    Another process draws them, since vl-convert aborts where the address space is limited.
    """
    paper = {"width": width, "background": "white", "autosize": "pad"}
    asked = json.dumps([(chart.properties(**paper).to_dict(), form) for chart, form in charts])
    command = [sys.executable, "-P", "-c", _DRAW]
    done = subprocess.run(command, input=asked.encode(), capture_output=True, check=False)
    if done.returncode:
        raise InputError(
            "The charts could not be drawn. Drawing them reserves a very large address space, so "
            "lift any limit on it (ulimit -v). The CSV tables hold all their figures."
        )
    return [base64.b64decode(line) for line in done.stdout.splitlines()]


def lines(rows: Sequence[object], names: Iterable[str], colours: Sequence[str], height: int) -> Any:
    """A line for each of the ``names`` in the rows' ``line``. Its dashes tell it apart too."""
    import altair as alt  # slow to import, and most reports draw no chart

    domain = list(names)
    return (
        alt.Chart({"values": rows}, height=height)
        .mark_line(strokeWidth=2.5)
        .encode(
            color=alt.Color("line:N", scale={"domain": domain, "range": colours}, legend=LEGEND),
            strokeDash=alt.StrokeDash("line:N", scale={"domain": domain, "range": DASHES}),
        )
    )
