"""What surrounds every page: the frame, the login and the session."""
