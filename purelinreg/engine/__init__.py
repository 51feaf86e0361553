"""Exact sums, and the wide solve. What leaves this package is in the data's units."""
