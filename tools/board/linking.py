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
from .loader import file_name
from .names import INTERNAL, short_names, shorten, shorten_arguments
from .pieces import Program, Reference

HERE = Path(__file__).parent
FILE_NODES = 900  # of syntax. A small file loads into a crumbled heap, and brings little unasked
SHARES = 12  # a small job has a small heap, so no file is more than this share of it
RARE_NODES = 150  # of classes that no job uses: those that come along unasked are never forgotten
EXPORTS = """def __getattr__(name):
    import purelinreg._ as _
    try:
        name = _.find({table!r}, name)
    except AttributeError:
        return __import__("purelinreg.__").__.find(name)
    return getattr(_, name)
"""
# In a file of its own, since most programs ask for none of these.
OTHER_NAMES = """import purelinreg._ as _
def find(name):
    if name == "textbook":
        return __import__("purelinreg.textbook").textbook
    if name in {absent!r}.split():
        _.{refuse}(name)
    raise AttributeError("module 'purelinreg' has no attribute " + repr(name))
"""
TRIAL = """
import sys, jobs, purelinreg._ as loader
order = []
loader.done = lambda space: order.append(loader.loading[-1])
loader.collector, loader.RESERVE = type("", (), {"collect": tuple}), 0
getattr(loader, sys.argv[1]), setattr(loader, sys.argv[1], 24)  # the bits of a board's floats
for job in jobs.JOBS[int(sys.argv[2]) :][:1]:
    job()
for file in map(int, sys.argv[3:]):
    file in order or loader.load(file)
print(*order)
"""


def files():
    """Each file's path inside the package, and its source."""
    program = Program(trees())
    exports = _exports(program)
    public = [name for names in exports.values() for name in names.values() if name]
    program.move_bodies(public)
    pieces = _reachable(program, public)
    lasting = program.lasting(public)
    runs, whole = _trial(program, exports, pieces)
    users = {piece: [job for job, run in enumerate(runs) if piece in run] for piece in pieces}
    users[program.pieces["hints.lazy"]] = list(range(len(runs)))  # so many files need it
    order = list(dict.fromkeys(itertools.chain(*runs, whole)))  # of first use
    order.sort(key=lambda piece: (-len(users[piece]), users[piece], piece not in lasting))
    shorten(set(public), order)
    groups = []
    for (is_lasting, jobs), alike in itertools.groupby(
        order, lambda piece: (piece in lasting, users[piece])
    ):
        most = min([FILE_NODES] + [_size(runs[job]) // SHARES for job in jobs])
        groups += _split(alike, RARE_NODES if is_lasting and not jobs else most)
    return Linker(program, exports, groups, lasting).files()


def _exports(program):
    """For each module that users import, the full name of each of its names."""
    lines = map(
        str.split, runpy.run_path(str(PACKAGE / "__init__.py"))["_NAMES"].strip().split("\n")
    )
    top = {name: program.resolve(module, name) for module, *names in lines for name in names}
    source = ast.parse((PACKAGE / "textbook" / "__init__.py").read_text("utf-8"))
    textbook = [node.name for node in ast.walk(source) if isinstance(node, ast.alias)]
    return {
        "": top,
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
    """With a file for each piece: those that each job loads, and an order in which all can load."""
    linker = Linker(program, exports, [[piece] for piece in pieces], ())
    with tempfile.TemporaryDirectory() as folder:
        write(linker.files(), Path(folder))
        jobs = (HERE / "jobs.py").read_text()
        (Path(folder) / "jobs.py").write_text(jobs)

        def loaded(job, *files):
            float_bits = linker.keys["arithmetic.runtime.FLOAT_BITS"]
            command = [sys.executable, "-BEs", "-c", TRIAL, float_bits, *map(str, [job, *files])]
            return [pieces[int(n)] for n in subprocess.check_output(command, cwd=folder).split()]

        count = len(ast.parse(jobs).body[-1].value.elts)
        return list(map(loaded, range(count))), loaded(count, *range(len(pieces)))


def _size(pieces):
    return sum(1 for piece in set(pieces) for statement in piece.body for _ in ast.walk(statement))


def _split(pieces, most):
    groups, room = [], 0
    for piece in pieces:
        size = _size([piece])
        if size > room:
            groups.append([])
            room = most
        groups[-1].append(piece)
        room -= size
    return groups


def write(files, folder):
    for path, source in files.items():
        (folder / "purelinreg" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "purelinreg" / path).write_text(source, "utf-8")


class Linker:
    """`keys` has each global's name in the loader's namespace."""

    def __init__(self, program, exports, groups, lasting):
        self._program, self._exports, self._groups = program, exports, groups
        self._methods = {p: file for file, group in enumerate(groups) for p in group if p.owner}
        self._lasting = [group[0] in lasting for group in groups]
        self.keys, self._ends, number = {}, [], -1
        free = ((number, key) for number, key in enumerate(short_names()) if key)
        for group in groups:
            for name in (name for piece in group if not piece.owner for name in piece.names):
                number, self.keys[name] = next(free)
            self._ends.append(number + 1)

    def files(self):
        loader = ast.unparse(_plain(ast.parse((HERE / "loader.py").read_text())))
        counts = bytes(end - start for start, end in zip([0, *self._ends], self._ends))
        for name, value in (("COUNTS", counts), ("LASTING", bytes(self._lasting))):
            loader = loader.replace(f"{name} = ()", f"{name} = {value}")
        files = {"_.py": loader + "\n"}
        for module, names in self._exports.items():
            table = _table((name, self.keys[full]) for name, full in names.items() if full)
            files[f"{module or '__init__'}.py"] = EXPORTS.format(table=table)
        absent = " ".join(name for name, full in self._exports[""].items() if not full)
        refuse = self.keys["arithmetic.runtime.require_full_python"]
        files["__.py"] = OTHER_NAMES.format(absent=absent, refuse=refuse)
        version = runpy.run_path(str(PACKAGE / "__init__.py"))["__version__"]
        files["__init__.py"] += f"__version__ = {version!r}\n"
        for number, group in enumerate(self._groups):
            body = [line for piece in group for line in self._statements(piece)]
            lines = ["import purelinreg._ as _", *body, "_.done(globals())"]
            files[file_name(number) + ".py"] = "\n".join(lines) + "\n"
        return files

    def _statements(self, piece):
        body = [self._shell(piece) if isinstance(s, ast.ClassDef) else s for s in piece.body]
        tree = _Keyed(self.keys, self._exports[""], piece).visit(
            ast.Module(copy.deepcopy(body), [])
        )
        return [ast.unparse(ast.fix_missing_locations(statement)) for statement in tree.body]

    def _shell(self, piece):
        """A class without the methods that are loaded on demand."""
        family, node = [piece, *self._program.ancestors(piece)], copy.copy(piece.body[0])
        later = {p.body[0]: file for p, file in self._methods.items() if p.owner in family}
        node.body = [statement for statement in node.body if statement not in later]
        if later:
            table = _table((method.name, file) for method, file in later.items())
            node.body += ast.parse(f"LATER = {table!r}\n__getattr__ = _.attach").body
            if any(method.decorator_list for method in later):
                node.body += ast.parse("__ = property()").body  # or MicroPython won't look for any
        node.body = node.body or [ast.Pass()]
        return node


class _Keyed(ast.NodeTransformer):
    """References become attributes of the loader, and definitions are stored there."""

    def __init__(self, keys, public, piece):
        self._keys, self._public, self._piece = keys, public, piece

    def visit_Reference(self, node):
        return ast.Attribute(ast.Name("_"), self._keys[node.id])

    def visit_Assign(self, node):
        """MicroPython swaps two or three values without a tuple, unless they are in brackets."""
        self.generic_visit(node)
        if isinstance(node.value, ast.Tuple) and len(node.value.elts) > 1:
            parts = (ast.unparse(ast.fix_missing_locations(part)) for part in node.value.elts)
            node.value = ast.Name(", ".join(parts))
        return node

    def visit_FunctionDef(self, node):
        piece, self._piece = self._piece, None
        self.generic_visit(node)
        self._piece = piece
        if not piece:
            return node
        if piece.owner:
            given = f"_.give({self._keys[piece.owner.names[0]]!r}, {node.name!r}, {node.name})"
            return [node, *ast.parse(given).body]
        name = f"{piece.names[0].rpartition('.')[0]}.{node.name}"
        # Messages quote the names of linear algebra's public functions.
        is_quoted = name.startswith("linalg.") and node.name in self._public
        if (isinstance(node, ast.FunctionDef) and not is_quoted) or name.startswith(INTERNAL):
            node.name = self._keys[name]
        return [node, *ast.parse(f"_.{self._keys[name]} = {node.name}").body]

    visit_ClassDef = visit_FunctionDef


def _table(pairs):
    return " " + "".join(f"{name}:{key} " for name, key in pairs)


def _plain(tree):
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, ast.FunctionDef)) and ast.get_docstring(node):
            del node.body[0]
        if isinstance(node, ast.FunctionDef):
            shorten_arguments(node, set())
    return tree
