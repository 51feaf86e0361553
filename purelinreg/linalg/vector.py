"""`Vector` is defined beside `Matrix`, since each has methods that give the other."""

from .matrix import Vector as Vector
