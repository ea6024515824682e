"""The fictional example, made by a seeded generator through the actions that users call."""
