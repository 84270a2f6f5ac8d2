"""Where a checkout keeps the project's model-written lines and model-given labels."""

from pathlib import Path

OWN_DATA = Path(__file__).resolve().parents[2] / "data"
"""It is not in the wheel, so only a checkout can rebuild the shipped models."""
