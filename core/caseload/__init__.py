"""People, their appointments, a clinician's work on them, and how these are kept."""
