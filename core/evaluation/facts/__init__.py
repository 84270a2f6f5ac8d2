"""The figures and charts of a facts label, for any model."""
