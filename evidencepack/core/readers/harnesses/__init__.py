"""Per-item results from evaluation harnesses. One file is both a test set and one candidate's answers."""
