"""A procurement: its people, phase and plan."""
