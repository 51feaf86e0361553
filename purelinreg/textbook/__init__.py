"""Least squares as a textbook does it."""
