"""Grading free text against a rubric, by a model judge and by people."""
