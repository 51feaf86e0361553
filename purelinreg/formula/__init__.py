"""Formulas: their syntax, their terms, and the design that they learn from a table."""
