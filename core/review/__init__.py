"""What a clinician makes of a person's posts: marks and notes."""
