"""Dreaddit, as every shipped stress model is trained and tested on it."""

from .data import DREADDIT_TEST

CONTEXT_SET = "subreddits"
FORUMS = ("anxiety", "assistance", "relationships")
"""The three of its ten that Swanson et al. take as contexts."""
TEST = (
    f"{{data}}/{DREADDIT_TEST} --held-out "
    '--about "From Dreaddit\'s test set of Reddit posts, labelled by crowd readers."'
)
"""For a recipe's ``evidence``."""
