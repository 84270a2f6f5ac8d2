"""A post's signs, for pages, reports and terminals."""
