"""Where a model came from, for its manifest."""

import hashlib
import json
from typing import Any

from ..registry.folders import ModelFolder


def provenance(data: object, teacher: ModelFolder | None = None) -> dict[str, Any]:
    """``data`` is every text and label that training was given, as JSON values."""
    return {
        "data_sha256": hashlib.sha256(json.dumps(data).encode()).hexdigest(),
        "teacher": teacher and {"checksum": teacher.checksum, "recipe": teacher.settings["recipe"]},
    }
