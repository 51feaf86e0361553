"""Eigenvalues and singular values: by rotations in floats, or as roots of an exact polynomial."""
