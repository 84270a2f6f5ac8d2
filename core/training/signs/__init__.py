"""Training a sign reader."""
