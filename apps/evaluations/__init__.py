"""Test sets, runs, scores and results."""
