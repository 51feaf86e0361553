"""The modules, cut into pieces that can be loaded one by one.

Imports disappear: a global name becomes a `Reference`, which names the piece that defines it.
"""

import ast
import copy

from .dialect import PACKAGE

LONG_METHOD = 25  # nodes of syntax
# A long text needs its room in one piece, and so does the copy that `str` makes.
WITH_ROOM = """
try:
    text = ...
    bytearray(2 * len(text))
    return text
except MemoryError:
    text = None
    _.forget()
return ...
"""


class Reference(ast.Name):
    """Its `id` is the full name of a global, such as "engine.ball.Ball"."""

    @property
    def is_stored(self):
        return isinstance(getattr(self, "ctx", None), ast.Store)


class Piece:
    """Statements that define some globals. A method has an `owner`, the piece of its class."""

    def __init__(self, names, body, owner=None):
        self.names, self.body, self.owner = names, body, owner


class Program:
    """`pieces` has each global's piece, in the order of the source."""

    def __init__(self, trees):
        self.pieces, self._trees, self._scopes = {}, trees, {}
        for module, tree in trees.items():
            self._cut(module, tree)
        for piece in dict.fromkeys(self.pieces.values()):
            resolver = _Resolver(self, piece.names[0].rpartition(".")[0])
            piece.body = [resolver.visit(statement) for statement in piece.body]
        self._detach_methods()

    def resolve(self, module, name):
        """The full name of what a module calls `name`. None for a builtin."""
        scope = self._scopes.get(module, {})
        if module == "arithmetic.runtime" and name in self._scopes["portable"]:
            return self.resolve("portable", name)
        if name not in scope:
            inner = f"{module}.{name}".strip(".")
            return inner if inner in self._trees else None
        source, own = scope[name]
        if own.startswith("<math>") and name in self._scopes["portable"]:
            return self.resolve("portable", name)
        return own if source is None else self.resolve(source, own)

    def is_module(self, name):
        return name in self._trees

    def source_of(self, module, node):
        """The module that a relative import names."""
        is_package = (PACKAGE / module.replace(".", "/")).is_dir()
        parts = module.split(".")
        return ".".join([*parts[: len(parts) + is_package - node.level], node.module or ""]).strip(
            "."
        )

    def add(self, name, body):
        self.pieces.setdefault(name, Piece([name], body))
        return name

    def _cut(self, module, tree):
        scope = self._scopes[module] = {}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.level:
                source = self.source_of(module, node)
                for alias in node.names if source in self._trees else ():
                    scope[alias.asname or alias.name] = source, alias.name
        piece = None
        for statement in tree.body:
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                for alias in () if getattr(statement, "level", 0) else statement.names:
                    single = copy.copy(statement)
                    single.names = [ast.alias(alias.name)]
                    name = f"<{getattr(statement, 'module', '')}>.{alias.name}"
                    self._scopes[name.split(".")[0]] = {}
                    store = ast.Assign([Reference(name, ast.Store())], ast.Name(alias.name))
                    scope[alias.asname or alias.name] = None, self.add(name, [single, store])
                continue
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.Try)):
                piece = Piece([], [])
            piece.body.append(statement)  # anything else completes what came before it
            for name in sorted(bound_by([statement])):
                if self.pieces.setdefault(f"{module}.{name}", piece) is piece:
                    scope[name] = None, f"{module}.{name}"
                    piece.names = list(dict.fromkeys([*piece.names, f"{module}.{name}"]))

    def _detach_methods(self):
        """Only those that are always looked up on an instance, and in one class of a family."""
        nodes = [node for piece in self.pieces.values() for s in piece.body for node in ast.walk(s)]
        fixed = set()
        for node in nodes:
            if isinstance(node, ast.Call) and getattr(node.func, "id", "").endswith(".has_method"):
                fixed.update(getattr(argument, "value", None) for argument in node.args)
            if isinstance(node, ast.Attribute):
                called = getattr(getattr(node.value, "func", None), "id", "")
                if called in ("super", "type") or self.class_of(node.value):
                    fixed.add(node.attr)
        classes = [
            piece for piece in self.pieces.values() if isinstance(piece.body[0], ast.ClassDef)
        ]
        for piece in classes:
            for base in self.ancestors(piece):
                fixed |= bound_by(piece.body[0].body) & bound_by(base.body[0].body)
        for piece in dict.fromkeys(classes):
            body = piece.body[0].body
            is_open = "__getattr__" not in bound_by(body) and not self._has_foreign_base(piece)
            others = [s for s in body if not isinstance(s, ast.FunctionDef)]
            used = {n.id for s in others for n in ast.walk(s) if isinstance(n, ast.Name)}
            for method in [s for s in body if isinstance(s, ast.FunctionDef)]:
                marks = {node.id for node in ast.walk(method) if isinstance(node, ast.Name)}
                is_bound = not is_open or marks & {"super", "staticmethod", "classmethod"}
                is_long = len(list(ast.walk(method))) > LONG_METHOD
                if not (is_bound or method.name[:2] == "__" or method.name in fixed | used):
                    name = f"{piece.names[0]}.{method.name}"
                    self.pieces[name] = Piece([name], [method], piece)
                elif is_long and "super" not in marks and method.name != "__get__":  # which nests
                    self._move_body(piece, method)

    def _move_body(self, piece, method):
        """A method that must stay in its class passes its arguments on to a function."""
        taken = method.args
        if taken.vararg or taken.kwarg or taken.kwonlyargs:
            return
        function = ast.parse(f"def f({', '.join(a.arg for a in taken.args)}): pass").body[0]
        function.name, function.body = f"_{len(self.pieces)}", method.body
        name = self.add(f"{piece.names[0].rpartition('.')[0]}.{function.name}", [function])
        call = ast.Call(Reference(name), [ast.Name(a.arg) for a in taken.args], [])
        method.body = [ast.Return(call)]
        if method.name == "__str__":
            method.body = ast.parse(WITH_ROOM).body
            method.body[0].body[0].value, method.body[1].value = call, copy.deepcopy(call)

    def move_bodies(self, names):
        for piece in map(self.pieces.get, names):
            if isinstance(piece.body[0], ast.FunctionDef):
                self._move_body(piece, piece.body[0])

    def lasting(self, public):
        """Those that can't be forgotten: what has an identity, and what loading a file needs."""
        waiting = list(public)
        for piece in set(self.pieces.values()):
            first, nodes = piece.body[0], [n for s in piece.body for n in ast.walk(s)]
            is_made = isinstance(getattr(first, "value", None), ast.Call)  # as a namedtuple is
            if is_made or isinstance(first, (ast.ClassDef, ast.Try)):
                waiting += piece.names
            waiting += _used_in_loading(piece.body)
            for test in (node for node in nodes if isinstance(node, ast.Compare)):
                compared = [n.id for n in (test.left, *test.comparators) if type(n) is Reference]
                waiting += [n for n in compared if type(self.pieces[n].body[0]) is ast.FunctionDef]
        return {self.pieces[name] for name in waiting}

    def class_of(self, node):
        piece = self.pieces.get(node.id) if isinstance(node, Reference) else None
        return piece if piece and isinstance(piece.body[0], ast.ClassDef) else None

    def ancestors(self, piece):
        bases = list(filter(None, map(self.class_of, piece.body[0].bases)))
        return bases + [each for base in bases for each in self.ancestors(base)]

    def _has_foreign_base(self, piece):
        family = [piece, *self.ancestors(piece)]
        return not all(self.class_of(base) for each in family for base in each.body[0].bases)


def _used_in_loading(nodes):
    for node in nodes:
        if type(node) is Reference and not node.is_stored:
            yield node.id
        elif isinstance(node, (ast.FunctionDef, ast.Lambda)):
            yield from _used_in_loading([node.args, *getattr(node, "decorator_list", ())])
        else:
            yield from _used_in_loading(ast.iter_child_nodes(node))


def bound_by(statements):
    """The names that statements give a value in their own scope."""
    names, waiting = set(), list(statements)
    while waiting:
        node = waiting.pop()
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
            continue
        if type(node) is ast.Name and isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        if isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]
        elif not isinstance(node, ast.Lambda):
            waiting += ast.iter_child_nodes(node)
    return names


class _Resolver(ast.NodeTransformer):
    """Turns globals into references, and the text of each `raise` into a piece of its own."""

    def __init__(self, program, module):
        self._program, self._module = program, module
        self._locals, self._members, self._is_raising = None, None, False

    def visit_Name(self, node):
        if node.id in (self._locals or set()) | (self._members or set()):
            return node
        return self._reference(self._program.resolve(self._module, node.id), node)

    def visit_Attribute(self, node):
        self.generic_visit(node)
        if isinstance(node.value, Reference) and self._program.is_module(node.value.id):
            return self._reference(self._program.resolve(node.value.id, node.attr), node)
        if getattr(node.value, "id", "") == "<>.math" and self._module != "portable":
            return self._reference(self._program.resolve("portable", node.attr), node)
        return node

    def visit_ImportFrom(self, node):
        is_ours = node.level and self._program.is_module(
            self._program.source_of(self._module, node)
        )
        return None if is_ours else node

    def visit_FunctionDef(self, node):
        node.args = self.visit(node.args)
        names = {n.arg for n in ast.walk(node.args) if isinstance(n, ast.arg)}
        if isinstance(node, ast.Lambda):
            [node.body] = self._inside(names, None, [node.body])
            return node
        node.decorator_list = list(map(self.visit, node.decorator_list))
        imports = [n for n in ast.walk(node) if isinstance(n, ast.ImportFrom)]
        ours = bound_by(n for n in imports if not self.visit_ImportFrom(n))
        node.body = self._inside(names | bound_by(node.body) - ours, None, node.body)
        return node

    visit_Lambda = visit_FunctionDef

    def visit_ClassDef(self, node):
        node.bases = list(map(self.visit, node.bases))
        node.body = self._inside(set(), bound_by(node.body), node.body)
        return node

    def visit_ListComp(self, node):
        outer = self._locals
        self._locals = (outer or set()) | bound_by(each.target for each in node.generators)
        self.generic_visit(node)
        self._locals = outer
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Raise(self, node):
        self._is_raising = True
        self.generic_visit(node)
        self._is_raising = False
        return node

    def visit_Constant(self, node):
        if not (self._is_raising and isinstance(node.value, str) and len(node.value) > 10):
            return node
        name = f"{self._module}.{len(self._program.pieces)}"
        return Reference(
            self._program.add(name, [ast.Assign([Reference(name, ast.Store())], node)])
        )

    def visit_JoinedStr(self, node):
        values = []
        template = self.visit_Constant(ast.Constant(_template(node, values)))
        return ast.Call(ast.Attribute(template, "format"), list(map(self.visit, values)), [])

    def _inside(self, names, members, body):
        outer = self._locals, self._members
        self._locals, self._members = (outer[0] or set()) | names, members
        body = list(filter(None, map(self.visit, body))) or [ast.Pass()]
        self._locals, self._members = outer
        return body

    def _reference(self, name, node):
        if name is None:
            return node
        body = self._program.pieces[name].body if name in self._program.pieces else [None]
        value = getattr(body[0], "value", None) if len(body) == 1 else None
        is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
        if is_read and isinstance(value, ast.Constant) and isinstance(value.value, int):
            return ast.Constant(value.value)
        return Reference(name, ast.Load() if is_read else ast.Store())


def _template(node, values):
    """An f-string as the text that `format` takes, which is how MicroPython runs it."""
    text = ""
    for part in node.values:
        if isinstance(part, ast.Constant):
            text += part.value.replace("{", "{{").replace("}", "}}")
        else:
            values.append(part.value)
            conversion = "!" + chr(part.conversion) if part.conversion > 0 else ""
            form = ":" + _template(part.format_spec, values) if part.format_spec else ""
            text += "{" + conversion + form + "}"
    return text
