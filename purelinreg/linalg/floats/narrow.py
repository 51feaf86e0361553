"""Floats that were rounded to fewer bits before they reached us, and remember it.

They hold a double, and compute as one. But what is computed from one is no more certain than it
was, so a sum or a product is of the same type, and the noise tests can allow for its `roundoff`.
"""

from ...hints import Any


class Single(float):
    roundoff = 2.0**-24


class Half(Single):
    roundoff = 2.0**-11


def _keeping_the_type(name: str) -> Any:
    def operation(self: Single, *other: Any) -> Any:
        result = getattr(float, name)(self, *other)
        if result is NotImplemented and type(other[0]).__name__ == "Fraction":
            result = getattr(float, name)(self, float(other[0]))
        return result if result is NotImplemented else type(self)(result)

    return operation


for _name in ("add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv"):
    setattr(Single, f"__{_name}__", _keeping_the_type(f"__{_name}__"))
