"""Benchmarks and the claims made about them."""
