"""Serving the dashboard to a team: who is let in, and for how long."""
