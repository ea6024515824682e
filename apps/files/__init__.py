"""Uploaded and issued files, each kept with its digest."""
