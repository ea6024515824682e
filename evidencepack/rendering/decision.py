"""The template library `decision`."""

from django import template

register = template.Library()
