"""Least squares: the textbook route, the exact engine, and the fitted model."""
