"""The sign reader: what a post says, about whom, and when."""
