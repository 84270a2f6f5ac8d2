"""A post's explanation, for pages, files and terminals."""
