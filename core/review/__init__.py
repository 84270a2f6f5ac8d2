"""What a clinician makes of people's posts: the workspace, with its marks and notes."""
