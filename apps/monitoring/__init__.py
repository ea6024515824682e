"""Watching the winner after the award: checks, alerts and signed addenda."""
