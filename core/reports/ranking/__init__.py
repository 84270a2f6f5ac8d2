"""A history's ranking, for pages, files and terminals."""
