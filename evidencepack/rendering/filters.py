"""The template library `pack`."""

from django import template

register = template.Library()
