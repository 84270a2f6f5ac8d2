"""Experiments on a stress model and its phrases."""
