"""Vendors and the candidates on offer."""
