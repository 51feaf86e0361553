"""Short names for what users never see. A board keeps every name that it loads, for good."""

import array
import ast
import collections
import fractions
import itertools
import keyword
import math
import re
import sys

from .loader import DIGITS
from .pieces import Reference, bound_by

# No object of these modules reaches the user.
INTERNAL = ("arithmetic.", "engine.", "model.inputs.", "model.fitted.", "model.design.", "hints.")
FOREIGN = (dict, list, set, str, bytes, int, float, slice, type, array.array, fractions.Fraction)


def short_names():
    """In the order of their numbers in base 52. None stands for one that Python has taken."""
    pairs = (a + b for a in DIGITS[1:] for b in DIGITS)
    return [
        None if keyword.iskeyword(n) or n == "id" else n for n in itertools.chain(DIGITS, pairs)
    ]


def shorten(program, public, pieces):
    """Renames attributes and arguments in place. Earlier `pieces` get the shortest names."""
    nodes = [(piece, node) for piece in pieces for s in piece.body for node in ast.walk(s)]
    kept = {name for kind in (*FOREIGN, math, sys, collections) for name in dir(kind)}
    hidden, keywords = {}, set()
    for piece, node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            is_list = re.fullmatch(r"\w+|[\w ]*_[\w ]*", node.value)  # for getattr, and no sentence
            kept.update(node.value.split() if is_list else ())
        elif isinstance(node, ast.keyword):
            keywords.add(node.arg)
        for name in _attributes_made(node):
            is_hidden = name[:2] != "__" and (name[0] == "_" or piece.names[0].startswith(INTERNAL))
            hidden[name] = hidden.get(name, True) and is_hidden
    kept |= FOREIGN_ATTRIBUTES
    free = filter(lambda name: name and name not in kept and name not in hidden, short_names())
    new = dict(zip([name for name in hidden if hidden[name] and name not in kept], free))

    for piece in pieces:
        is_internal = piece.names[0].startswith(INTERNAL)
        for node in piece.body if not piece.owner else ():
            if isinstance(node, ast.FunctionDef) and piece.names[0] not in public:
                _shorten_arguments(node, keywords)
            for member in node.body if isinstance(node, ast.ClassDef) else ():
                if isinstance(member, ast.FunctionDef):
                    if is_internal or (member.name[0] == "_" and member.name != "__init__"):
                        _shorten_arguments(member, keywords)
                    member.name = new.get(member.name, member.name)
                else:
                    for name in ast.walk(member):
                        if type(name) is ast.Name:
                            name.id = new.get(name.id, name.id)
    for node in {id(n): n for _, n in nodes if isinstance(n, ast.Attribute)}.values():
        node.attr = new.get(node.attr, node.attr)


# Of other libraries' objects, which reach us as data.
FOREIGN_ATTRIBUTES = {
    "columns",
    "names",
    "size",
    "value",
    "rows",
    "labels",
    "kind",
    "levels",
    "width",
}


def _attributes_made(node):
    if isinstance(node, ast.ClassDef):
        return sorted(bound_by(node.body))
    is_stored = isinstance(node, ast.Attribute) and isinstance(getattr(node, "ctx", 0), ast.Store)
    return [node.attr] if is_stored else []


def _shorten_arguments(function, keywords):
    nodes = list(ast.walk(function))
    arguments = dict.fromkeys(node.arg for node in nodes if isinstance(node, ast.arg))
    taken = {node.id for node in nodes if type(node) is ast.Name} | set(arguments)
    free = (name for name in short_names() if name and name not in taken)
    builtins = set(dir(sys.modules["builtins"]))
    new = dict(zip([name for name in arguments if name not in keywords | builtins], free))
    for node in nodes:
        if isinstance(node, ast.arg):
            node.arg = new.get(node.arg, node.arg)
        elif isinstance(node, ast.Name) and not isinstance(node, Reference):
            node.id = new.get(node.id, node.id)
