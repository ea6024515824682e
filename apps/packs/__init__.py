"""The committee's words, the decision and the issued pack."""
