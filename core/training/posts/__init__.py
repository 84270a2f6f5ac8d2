"""Training stress and context models on labelled posts."""
