"""For researchers: score a table, train on it, and compare models or groups."""
