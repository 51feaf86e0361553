"""The board's one namespace. Each piece of the package appears here when it is first asked for.

A piece's key is its number in base 52, and the pieces of a file have consecutive numbers. When
the heap runs short, functions and methods are forgotten, to be loaded again if they are needed.
"""

import gc as collector
import sys

DIGITS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
COUNTS = ()  # the build fills in how many numbers each file takes,
LASTING = ()  # and which files hold classes and constants
RESERVE = 26_000  # bytes
loading = []
most = 0  # that has been free since code was last forgotten
FREE = getattr(collector, "mem_free", lambda: RESERVE)
ROOM = min(3000, FREE() // 12)  # to be kept in one piece, for the work between two loads
FOR_TEXT = 3000 if FREE() > 60_000 else 0  # and this for a summary, which no smaller heap fits
held = bytearray(FOR_TEXT)
# The table of names doubles at 300 and 620, in a piece too large for a crumbled heap. So fill it
# now, with keys that will be needed anyway, as far as jobs that fit this heap may go.
for key in range(620 if FREE() > 48_000 else 230 if FREE() > 30_000 else 0):
    hasattr(sys, (DIGITS[key // 52] if key >= 52 else "") + DIGITS[key % 52])


def file_of(key):
    number = 0
    for digit in key:
        number = 52 * number + DIGITS.find(digit)
    file = 0
    while number >= COUNTS[file]:
        number, file = number - COUNTS[file], file + 1
    return file


def file_name(file):
    """Like a key, so that the board has the name already; and fit for a disk that ignores case."""
    return DIGITS[file // 26 + 1] + DIGITS[file % 26] if file < 650 else str(file)


def __getattr__(key):
    if len(key) > 2:
        raise AttributeError(key)
    load(file_of(key))
    return globals()[key]


def attach(self, name):
    """The `__getattr__` of a class whose methods are loaded on demand."""
    if name == "__reversed__":  # MicroPython gives up if this raises
        return lambda: reversed(list(self))
    load(int(find(self.LATER, name)))
    return getattr(self, name)


def find(table, name):
    """In a table such as " fit:c solve:Ab "."""
    start = table.find(" " + name + ":")
    if start < 0:
        raise AttributeError(name)
    return table[start + len(name) + 2 : table.find(" ", start + 1)]


def load(file):
    """If a file needs another, it gives way and starts again. Nested imports would fill a stack."""
    global most, held
    loading.append(file)
    if len(loading) > 1:
        raise ImportError
    try:
        collector.collect()  # code that lands among garbage would leave the heap in crumbs
        held = held or set_aside(FOR_TEXT)
        room = set_aside(ROOM)
        free = FREE() + len(room)
        most = max(most, free)
        # To forget for little gain would load two files by turns, once for each row.
        if (len(room) < ROOM or free < RESERVE) and free < max(most * 4 // 5, 5000):
            room = None
            forget()
            most = FREE()
            room = set_aside(ROOM)
        while loading:
            file = loading[-1]
            name, path = file_name(file), "purelinreg." + file_name(file)
            try:
                __import__(path)
                delattr(sys.modules["purelinreg"], name)
                loading.pop()
            except ImportError:
                if loading[-1] == file or len(loading) > 30:
                    raise
            except MemoryError:
                if room is None:
                    raise
                room = None
                forget()
            finally:
                sys.modules.pop(path, None)
    except BaseException:
        forget()
        raise
    finally:
        loading.clear()


def set_aside(size):
    while True:
        try:
            return bytearray(size)
        except MemoryError:
            size = size * 3 // 4


def vacate():
    global held
    held = None


def forget():
    """Also all that half-loaded files have defined."""
    space = globals()
    for key in space:  # MicroPython lets it shrink meanwhile
        if len(key) <= 2 and (file_of(key) in loading or not LASTING[file_of(key)]):
            del space[key]
    for kind in space.values():  # second, as this takes some memory
        for name in list(kind.__dict__) if isinstance(kind, type) else ():
            if " " + name + ":" in getattr(kind, "LATER", ""):
                setattr(kind, name, None)  # a deleted entry still holds its value
                delattr(kind, name)
    collector.collect()


def give(key, name, method):
    if key in globals():  # else the class is not in use
        setattr(globals()[key], name, method)


def done(space):
    """A file's functions need nothing from its globals but this module."""
    space.clear()
    space["_"] = sys.modules[__name__]
