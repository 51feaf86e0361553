"""Least squares as a textbook does it, from data to a p-value."""

from .regression import Regression, by_elimination, by_projection

__all__ = ["Regression", "by_elimination", "by_projection"]
