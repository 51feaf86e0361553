"""Exact arithmetic on integers, and rounding once. The only package that knows its runtime."""
