"""A reading list and a clinician's note, for pages, reports and terminals."""
