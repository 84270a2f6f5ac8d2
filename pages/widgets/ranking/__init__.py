"""Parts of the page "Read a history"."""
