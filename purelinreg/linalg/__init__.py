"""Vectors, matrices and the textbook algorithms on them, exact on integers and Fractions."""
