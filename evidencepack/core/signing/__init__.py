"""Signing a pack, and checking one offline."""
