"""Experiments on a ranker and its attention."""
