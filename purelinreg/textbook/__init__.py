"""Least squares as a textbook does it, from data to a p-value."""

from .regression import Regression as Regression
from .regression import by_elimination as by_elimination
from .regression import by_projection as by_projection
