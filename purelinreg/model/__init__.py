"""Data in, and a fitted model out."""
