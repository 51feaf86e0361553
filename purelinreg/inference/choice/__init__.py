"""Choosing among models, from their sums."""
