"""Names for annotations. Importing `typing` itself would take longer than a first fit."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from functools import cached_property as lazy
    from typing import Any
else:
    Any = object

    class lazy:
        """An attribute that is computed on first use. MicroPython has no `cached_property`."""

        def __init__(self, compute):
            self.compute = compute

        def __get__(self, instance, owner):
            if instance is None:
                return self.compute
            value = self.compute(instance)
            setattr(instance, self.compute.__name__, value)
            return value


Number = Any  # an int, a Fraction or a float

__all__ = ["TYPE_CHECKING", "Any", "Number", "lazy"]
