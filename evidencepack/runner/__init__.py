"""Asks model endpoints, for the workers and for `evidencepack run` alike. No Django."""
