"""The package's source, rewritten as MicroPython can run it.

A board has no `typing` or `__future__`, and its compiler lacks some syntax. The source is ordinary
typed Python, so that is taken out here, with the docstrings and the imports that only they used.
"""

import ast
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "purelinreg"
FOLDERS = ("arithmetic", "linalg", "distributions", "textbook", "engine", "model")
FILES = (
    "__init__ errors hints checks "
    "render/__init__ render/text render/notes render/equations render/document render/matrices"
)


def modules():
    """Each file's path inside the package, and its source."""
    for path in sorted(PACKAGE.rglob("*.py")):
        name = path.relative_to(PACKAGE)
        if name.parts[0] in FOLDERS or name.with_suffix("").as_posix() in FILES.split():
            tree = Untyped().visit(ast.parse(path.read_text("utf-8")))
            yield name, ast.unparse(ast.fix_missing_locations(without_unused_imports(tree))) + "\n"


class Untyped(ast.NodeTransformer):
    def visit_Module(self, node):
        node.body = [statement for statement in node.body if not is_type_alias(statement)]
        return self.generic_visit(node)

    def generic_visit(self, node):
        super().generic_visit(node)
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            node.body = [ast.Pass()]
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

    def visit_If(self, node):
        if ast.unparse(node.test) != "TYPE_CHECKING":
            return self.generic_visit(node)
        return self.visit(ast.Module(node.orelse, [])).body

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


def without_unused_imports(tree):
    """`import a as a` passes a name on to other modules, and stays."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in tree.body:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            node.names = [
                a for a in node.names if (a.asname or a.name) in used or a.asname == a.name
            ]
    tree.body = [node for node in tree.body if getattr(node, "names", True)]
    return tree
