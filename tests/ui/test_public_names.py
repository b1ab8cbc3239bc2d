"""Only the driver uses a private name of Textual's, so that a release of Textual can break little else."""

import ast
import re
from pathlib import Path

import textual

import bridge

DRIVER = Path(bridge.__file__).parent / "ui" / "terminal" / "driver.py"
# Textual's base classes, whose private names a subclass of ours could reach or override.
BASES = ("app", "screen", "widget", "dom", "message_pump", "scroll_view", "driver", "command", "drivers/linux_driver")
STOCK = ("input", "text_area", "option_list", "select", "tree", "directory_tree", "data_table", "static")
NAMED_TUPLES = {"_replace", "_asdict", "_fields"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def private_methods():
    files = [Path(textual.__file__).parent / f"{name}.py" for name in (*BASES, *(f"widgets/_{it}" for it in STOCK))]
    return {
        name for file in files for name in re.findall(r"^    (?:async )?def (_[a-z]\w*)", file.read_text("utf-8"), re.M)
    }


def private_uses(source, textuals):
    """Imports, reaches into other objects, names of its own that it never sets, and overrides."""
    nodes = list(ast.walk(ast.parse(source)))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
    for node in nodes:
        if isinstance(getattr(node, "ctx", None), ast.Store):
            own.add(getattr(node, "attr", None) or getattr(node, "id", None))
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            paths = (f"{getattr(node, 'module', None) or ''}.{each.name}".strip(".") for each in node.names)
            yield from (path for path in paths if path.startswith("textual") and any(map(is_private, path.split("."))))
        elif isinstance(node, ast.Attribute) and is_private(node.attr) and node.attr not in own | NAMED_TUPLES:
            yield node.attr
        elif isinstance(node, ast.ClassDef) and node.bases:
            yield from (each.name for each in node.body if getattr(each, "name", "") in textuals)


def test_only_the_drivers_input_parser_is_private():
    textuals, found = private_methods(), {}
    for path in (Path(bridge.__file__).parent / "ui").rglob("*.py"):
        source = path.read_text("utf-8")
        if uses := set(private_uses(source, textuals)):
            found[path] = {use.rpartition(".")[0] or use for use in uses}
    assert found == {DRIVER: {"textual._xterm_parser", "_timeout_time"}}


def test_each_kind_of_use_is_seen():
    source = "from textual._x import y\nclass A(B):\n def _on_key(self):\n  self._own = self.app._driver, self._own"
    assert set(private_uses(source, private_methods())) == {"textual._x.y", "_on_key", "_driver"}
