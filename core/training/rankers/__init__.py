"""Training rankers on labelled histories."""
