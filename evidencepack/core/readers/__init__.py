"""Reads test sets and answers from files as people save them."""
