"""Linear algebra and least-squares regression in pure Python, right to the last digit.

Each public name is imported on first use, so a program pays only for what it calls.
"""

__version__ = "0.1.0"

_MODULES = {
    "errors": "PurelinregError ShapeError SingularMatrixError FormulaError DataError",
}


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names.split():
            value = getattr(__import__("purelinreg." + module, None, None, [name]), name)
            globals()[name] = value
            return value
    raise AttributeError(f"module 'purelinreg' has no attribute '{name}'")
