"""The parts of the history page that prepare an appointment."""
