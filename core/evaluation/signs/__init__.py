"""Measuring a sign reader."""
