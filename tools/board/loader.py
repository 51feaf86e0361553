"""The board's one namespace. Each piece of the package appears here when it is first asked for.

A piece's key is its number in base 52. The pieces of a file have consecutive numbers.
"""

import gc as collector
import sys

DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
ENDS = ()  # the build fills in the number after each file's last


def file_of(key):
    number = 0
    for digit in key:
        number = 52 * number + DIGITS.find(digit)
    return sum(number >= end for end in ENDS)


def __getattr__(key):
    if len(key) > 2:
        raise AttributeError(key)
    name = "purelinreg.p" + str(file_of(key))
    collector.collect()  # code that lands among garbage would leave the heap in crumbs
    try:
        __import__(name)
    except MemoryError:  # half a file must not stay
        for each in list(globals()):
            if len(each) < 3 and file_of(each) == file_of(key):
                del globals()[each]
        raise
    finally:
        sys.modules.pop(name, None)
    return globals()[key]


def find(table, name):
    """In a table such as " fit:c solve:Ab "."""
    start = table.find(" " + name + ":")
    if start < 0:
        raise AttributeError(name)
    key = table[start + len(name) + 2 : table.find(" ", start + 1)]
    return getattr(sys.modules[__name__], key)


def attach(self, name):
    """The `__getattr__` of a class that has left some methods behind."""
    setattr(type(self), name, find(self.LATER, name))
    return getattr(self, name)


def done(space):
    """A file's functions need nothing from its globals but this module."""
    space.clear()
    space["_"] = sys.modules[__name__]
