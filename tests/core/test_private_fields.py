"""Code outside core uses core's plain names.

The one exception is a compiled module, which has a `.pxd` beside it: it reads core's C fields
directly, since a property would cost it a Python call.
"""

import ast

import pytest
from helpers import ROOT

PACKAGE = ROOT / "src" / "wopr"


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def is_own(attribute):
    return isinstance(attribute.value, ast.Name) and attribute.value.id in ("self", "cls")


def private_names(path):
    """The fields and methods that a module's classes keep to themselves."""
    names = {node.name for node in nodes(path) if isinstance(node, ast.FunctionDef)}
    names |= {node.attr for node in nodes(path) if isinstance(node, ast.Attribute) and is_own(node)}
    return {name for name in names if name.startswith("_") and not name.endswith("__")}


PRIVATE = set().union(*map(private_names, (PACKAGE / "core").glob("*.py")))
PICKLING = {"restored_view", "__reduce__", "__getstate__", "__setstate__"}


def trespasses(path):
    forbidden = PICKLING | (set() if path.with_suffix(".pxd").exists() else PRIVATE)
    forbidden -= private_names(path)
    for node in nodes(path):
        if isinstance(node, ast.Attribute) and node.attr in forbidden and not is_own(node):
            yield f"{path.name}:{node.lineno}: {node.attr}"
        elif isinstance(node, ast.alias) and node.name in PICKLING:
            yield f"{path.name}:{node.lineno}: {node.name}"


@pytest.mark.parametrize(
    "package", sorted({path.parent.name for path in PACKAGE.rglob("*.py")} - {"core"})
)
def test_nothing_outside_core_touches_its_private_fields_or_its_pickles(package):
    outside = [path for path in PACKAGE.rglob("*.py") if path.parent.name == package]
    assert [found for path in outside for found in trespasses(path)] == []


def test_a_trespass_is_found(tmp_path):
    (tmp_path / "bot.py").write_text("from wopr.core.view import restored_view\nview._most")
    assert sorted(trespasses(tmp_path / "bot.py")) == ["bot.py:1: restored_view", "bot.py:2: _most"]
