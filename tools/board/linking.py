"""The pieces as files. Those that the same jobs use go together, so a job loads little else."""

import ast
import copy
import itertools
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

from .dialect import PACKAGE, trees
from .names import INTERNAL, short_names, shorten
from .pieces import Program, Reference

HERE = Path(__file__).parent
FILE_NODES = 1500  # of syntax. A small file loads into a crumbled heap, and brings little unasked
TRIAL = """
import sys, jobs, purelinreg._ as pieces
getattr(pieces, sys.argv[1]), setattr(pieces, sys.argv[1], 24)
for job in jobs.JOBS[int(sys.argv[2]) :][:1]:
    job()
for key in sys.argv[3:]:
    getattr(pieces, key)
print(*vars(pieces))
"""


def files():
    """Each file's path inside the package, and its source."""
    program = Program(trees())
    exports = _exports(program)
    pieces = _reachable(program, [name for names in exports.values() for name in names.values()])
    users, order = _trial(program, exports, pieces)
    shorten(program, set(exports[""].values()), sorted(pieces, key=lambda p: -len(users[p])))
    # A method that is used whenever its class is, stays in it.
    order = [p for p in order if not (p.owner and users[p] == users[p.owner])]
    groups = []
    for jobs in sorted(set(users.values()), key=lambda jobs: (-len(jobs), jobs)):
        groups += _split([piece for piece in order if users[piece] == jobs])
    return Linker(program, exports, groups).files()


def _exports(program):
    """For each module that users import, the full name of each of its names."""
    lines = map(
        str.split, runpy.run_path(str(PACKAGE / "__init__.py"))["_NAMES"].strip().split("\n")
    )
    top = {name: program.resolve(module, name) for module, *names in lines for name in names}
    source = ast.parse((PACKAGE / "textbook" / "__init__.py").read_text("utf-8"))
    textbook = [node.name for node in ast.walk(source) if isinstance(node, ast.alias)]
    refuse = program.resolve("arithmetic.runtime", "require_full_python")
    body = [ast.Expr(ast.Call(Reference(refuse), [ast.Constant("that part of purelinreg")], []))]
    absent = program.add("<absent>.", body)
    return {
        "": {name: found or absent for name, found in top.items()},
        "textbook": {name: program.resolve("textbook", name) for name in textbook},
    }


def _reachable(program, names):
    found, waiting = set(), list(names)
    while waiting:
        piece = program.pieces[waiting.pop()]
        if piece not in found:
            found.add(piece)
            waiting += [n.id for s in piece.body for n in ast.walk(s) if isinstance(n, Reference)]
    return [p for p in dict.fromkeys(program.pieces.values()) if (p.owner or p) in found]


def _trial(program, exports, pieces):
    """With a file for each piece: the jobs that load each, and an order in which all can load."""
    linker = Linker(program, exports, [[piece] for piece in pieces])
    by_key = {linker.keys[piece.names[0]]: piece for piece in pieces}
    with tempfile.TemporaryDirectory() as folder:
        write(linker.files(), Path(folder))
        (Path(folder) / "jobs.py").write_text((HERE / "jobs.py").read_text())

        def loaded(job, *keys):
            float_bits = linker.keys["arithmetic.runtime.FLOAT_BITS"]
            command = [sys.executable, "-BEs", "-c", TRIAL, float_bits, str(job), *keys]
            words = subprocess.check_output(command, cwd=folder, text=True).split()
            return [by_key[word] for word in words if word in by_key]

        count = (HERE / "jobs.py").read_text().rpartition("JOBS")[2].count(",") + 1
        used = [set(loaded(job)) for job in range(count)]
        last = [key for key, piece in by_key.items() if piece.names != ["<absent>."]]
        order = loaded(count, *last) + [program.pieces["<absent>."]]
    return {p: tuple(job for job, own in enumerate(used) if p in own) for p in pieces}, order


def _split(pieces):
    groups, room = [], 0
    for piece in pieces:
        size = sum(1 for statement in piece.body for _ in ast.walk(statement))
        if size > room or piece.names == ["<absent>."]:
            groups.append([])
            room = FILE_NODES
        groups[-1].append(piece)
        room -= size
    return groups


def write(files, folder):
    for path, source in files.items():
        (folder / "purelinreg" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "purelinreg" / path).write_text(source, "utf-8")


class Linker:
    """`keys` has each global's name in the loader's namespace."""

    def __init__(self, program, exports, groups):
        self._program, self._exports, self._groups = program, exports, groups
        self._detached = [piece for group in groups for piece in group if piece.owner]
        self.keys, self._ends = {}, []
        free = ((number, key) for number, key in enumerate(short_names()) if key)
        for group in groups:
            for name in itertools.chain.from_iterable(piece.names for piece in group):
                number, self.keys[name] = next(free)
            self._ends.append(number + 1)

    def files(self):
        loader = ast.unparse(_undocumented(ast.parse((HERE / "loader.py").read_text())))
        files = {"_.py": loader.replace("ENDS = ()", f"ENDS = {tuple(self._ends)}") + "\n"}
        for module, names in self._exports.items():
            table = _table((name, self.keys[full]) for name, full in names.items())
            files[f"{module or '__init__'}.py"] = (
                "def __getattr__(name):\n    import purelinreg._ as _\n"
                f"    globals()[name] = _.find({table!r}, name)\n    return globals()[name]\n"
            )
        version = runpy.run_path(str(PACKAGE / "__init__.py"))["__version__"]
        files["__init__.py"] += f"__version__ = {version!r}\n"
        for number, group in enumerate(self._groups):
            body = [line for piece in group for line in self._statements(piece)]
            lines = ["import purelinreg._ as _", *body, "_.done(globals())"]
            files[f"p{number}.py"] = "\n".join(lines) + "\n"
        return files

    def _statements(self, piece):
        body, first = list(piece.body), piece.body[0]
        if isinstance(first, ast.ClassDef):
            body[0] = self._class(piece)
        tree = _Keyed(self.keys, piece).visit(ast.Module(copy.deepcopy(body), []))
        return [ast.unparse(ast.fix_missing_locations(statement)) for statement in tree.body]

    def _class(self, piece):
        family, node = [piece, *self._program.ancestors(piece)], copy.copy(piece.body[0])
        later = [method for method in self._detached if method.owner in family]
        node.body = [s for s in node.body if all(s is not m.body[0] for m in later)]
        if later:
            table = _table((method.body[0].name, self.keys[method.names[0]]) for method in later)
            node.body += ast.parse(f"LATER = {table!r}\n__getattr__ = _.attach").body
            if any(method.body[0].decorator_list for method in later):
                node.body += ast.parse("__ = property()").body  # or MicroPython won't look for any
        node.body = node.body or [ast.Pass()]
        return node


class _Keyed(ast.NodeTransformer):
    """References become attributes of the loader, and definitions are stored there."""

    def __init__(self, keys, piece):
        self._keys, self._piece = keys, piece

    def visit_Reference(self, node):
        return ast.Attribute(ast.Name("_"), self._keys[node.id])

    def visit_FunctionDef(self, node):
        piece, self._piece = self._piece, None
        self.generic_visit(node)
        self._piece = piece
        if not piece:
            return node
        name = piece.names[0] if piece.owner else f"{piece.names[0].rpartition('.')[0]}.{node.name}"
        key = self._keys[name]
        if not piece.owner and (isinstance(node, ast.FunctionDef) or name.startswith(INTERNAL)):
            node.name = key
        return [node, *ast.parse(f"_.{key} = {node.name}").body]

    visit_ClassDef = visit_FunctionDef


def _table(pairs):
    return " " + "".join(f"{name}:{key} " for name, key in pairs)


def _undocumented(tree):
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, ast.FunctionDef)) and ast.get_docstring(node):
            del node.body[0]
    return tree
