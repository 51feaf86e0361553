"""The modules, cut into pieces that can be loaded one by one.

Imports disappear: a global name becomes a `Reference`, which names the piece that defines it.
"""

import ast
import copy

from .dialect import PACKAGE


class Reference(ast.Name):
    """Its `id` is the full name of a global, such as "engine.ball.Ball"."""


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
        if name not in scope:
            inner = f"{module}.{name}".strip(".")
            found = [self.resolve(source, name) for source in scope.get("*", ())]
            return inner if inner in self._trees else next(filter(None, found), None)
        source, own = scope[name]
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
                    pair = source, alias.name
                    scope[alias.asname or alias.name] = [source] if alias.name == "*" else pair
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
        fixed = {node.value for node in nodes if isinstance(node, ast.Constant)}
        for node in nodes:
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
            if "__getattr__" in bound_by(body) or self._has_foreign_base(piece):
                continue
            used = {n.id for s in body for n in ast.walk(s) if isinstance(n, ast.Name)}
            for method in [s for s in body if isinstance(s, ast.FunctionDef)]:
                marks = ast.unparse(method)
                is_bound = any(word in marks for word in ("super()", "@static", "@classm"))
                if not (is_bound or method.name[:2] == "__" or method.name in fixed | used):
                    name = f"{piece.names[0]}.{method.name}"
                    self.pieces[name] = Piece([name], [method], piece)

    def class_of(self, node):
        piece = self.pieces.get(node.id) if isinstance(node, Reference) else None
        return piece if piece and isinstance(piece.body[0], ast.ClassDef) else None

    def ancestors(self, piece):
        bases = list(filter(None, map(self.class_of, piece.body[0].bases)))
        return bases + [each for base in bases for each in self.ancestors(base)]

    def _has_foreign_base(self, piece):
        family = [piece, *self.ancestors(piece)]
        return not all(self.class_of(base) for each in family for base in each.body[0].bases)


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
        return Reference(self._program.add(name, [ast.Assign([Reference(name)], node)]))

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
        return Reference(name)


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
