"""Parts of the page "Explain a post"."""
