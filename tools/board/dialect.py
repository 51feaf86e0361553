"""The modules that a board runs, in MicroPython's dialect.

A board has no `typing` or `__future__`, and its compiler lacks some syntax. The source is ordinary
typed Python, so that is taken out here, with the docstrings and the branches for computers.
"""

import ast
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "purelinreg"
FOLDERS = ("arithmetic", "linalg", "distributions", "textbook", "engine", "model")
FILES = (
    "errors hints checks render.text render.notes render.equations render.document render.matrices"
)
LEFT_OUT = "model.saving.models engine.absorbed engine.derived.within"
KNOWN = {
    "TYPE_CHECKING": False,
    "IS_MICROPYTHON": True,
    "HAS_SUMPROD": False,
    "HAS_FRACTIONS": False,
}


def trees():
    """Each module's syntax tree, by its name inside the package."""
    found = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        name = ".".join(parts).removesuffix(".__init__")
        if (parts[0] in FOLDERS or name in FILES.split()) and name not in LEFT_OUT.split():
            tree = Untyped().visit(ast.parse(path.read_text("utf-8")))
            found[name] = ast.parse(ast.unparse(ast.fix_missing_locations(tree)))
    return found


class Untyped(ast.NodeTransformer):
    def visit_Module(self, node):
        node.body = [statement for statement in node.body if not is_type_alias(statement)]
        return self.generic_visit(node)

    def generic_visit(self, node):
        super().generic_visit(node)
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            node.body = [ast.Pass()]
        for k, statement in enumerate(node.body if isinstance(node, ast.FunctionDef) else ()):
            if isinstance(statement, (ast.Return, ast.Raise)):
                del node.body[k + 1 :]
        return node

    def visit_Expr(self, node):
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_FunctionDef(self, node):
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node):
        return node.value and ast.Assign([node.target], self.visit(node.value))

    def visit_ClassDef(self, node):
        node.bases = [
            base.value if isinstance(base, ast.Subscript) else base for base in node.bases
        ]
        return self.generic_visit(node)

    def visit_Assign(self, node):
        return None if ast.unparse(node.targets[0]) == "__slots__" else self.generic_visit(node)

    def visit_Assert(self, node):
        return None

    def visit_Name(self, node):
        if node.id in KNOWN and isinstance(node.ctx, ast.Load):
            return ast.Constant(KNOWN[node.id])
        return ast.Name("__", node.ctx) if node.id == "_" else node  # the loader has that name

    def visit_UnaryOp(self, node):
        self.generic_visit(node)
        is_known = isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Constant)
        return ast.Constant(not node.operand.value) if is_known else node

    def visit_BoolOp(self, node):
        self.generic_visit(node)
        first = node.values[0]
        is_settled = isinstance(first, ast.Constant) and first.value == isinstance(node.op, ast.Or)
        return first if is_settled else node

    def visit_If(self, node):
        self.generic_visit(node)
        if not isinstance(node.test, ast.Constant):
            return node
        return node.body if node.test.value else node.orelse

    visit_IfExp = visit_If

    def visit_Raise(self, node):
        node.cause = None  # `from` prints a warning there
        return self.generic_visit(node)

    def visit_List(self, node):
        """[a, *b] becomes [a] + list(b)."""
        self.generic_visit(node)
        if not any(isinstance(item, ast.Starred) for item in node.elts):
            return node
        if isinstance(node.ctx, ast.Store):
            return node
        kind = type(node)
        parts = [
            ast.Call(ast.Name(kind.__name__.lower()), [item.value], [])
            if isinstance(item, ast.Starred)
            else kind([item])
            for item in node.elts
        ]
        total = parts[0]
        for part in parts[1:]:
            total = ast.BinOp(total, ast.Add(), part)
        return total

    visit_Tuple = visit_List


def is_type_alias(statement):
    """Such as `Rows = list[Row]`: by convention, only types have names like that."""
    if not isinstance(statement, ast.Assign) or isinstance(statement.value, ast.Call):
        return False
    name = getattr(statement.targets[0], "id", "")
    return name[:1].isupper() and not name.isupper()
