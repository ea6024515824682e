"""Turns a pack document into HTML and PDF. No models and no queries.

`evidencepack.rendering.pdf` is imported apart, because it loads WeasyPrint.
"""

from evidencepack.rendering.sections import RenderedSection, render_sections

__all__ = ["RenderedSection", "render_sections"]
