"""Grading answers against the plan's rubrics: by model judges, and by people who check them."""
