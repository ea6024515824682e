"""Turns a pack document into HTML and PDF. No models and no queries."""
