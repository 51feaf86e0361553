"""The exceptions, and words for their messages, which name the place in the user's input."""


class PurelinregError(ValueError):
    """The base of every error that purelinreg raises on purpose."""


class ShapeError(PurelinregError):
    """Lengths or dimensions do not fit together."""


class SingularMatrixError(PurelinregError):
    """A row or column depends on the others, so there is no single solution."""


class FormulaError(PurelinregError):
    """A formula cannot be parsed, or names something that the data lacks."""


class DataError(PurelinregError):
    """A file or a value cannot be used as it stands."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def shown(value: object) -> str:
    """A wrong value, briefly, for a message."""
    try:
        return repr(value)[:40]
    except ValueError:  # Python refuses to write out an integer of thousands of digits
        return "a value with too many digits"


try:

    class UnknownNameError(PurelinregError, KeyError):
        """A result was indexed by a name that it does not have."""

        def __str__(self) -> str:
            return str(self.args[0])  # KeyError would put the message in quotes

except TypeError:  # on MicroPython an exception has one base
    UnknownNameError = PurelinregError  # type: ignore[assignment, misc]
