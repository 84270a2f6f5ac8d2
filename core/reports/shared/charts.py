"""What every Altair chart shares: its colours, and being drawn as a picture for paper."""

import base64
import json
import subprocess
import sys
from collections.abc import Sequence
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
