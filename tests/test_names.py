"""A newcomer finds any class by its name."""

import ast
from collections import Counter

from tests.support.program import ROOT


def classes():
    return [
        node
        for package in ("ddd_tui", "ai")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
    ]


def test_no_class_name_is_used_twice():
    counts = Counter(node.name.lstrip("_") for node in classes())
    assert len(counts) > 100
    assert [name for name, count in counts.items() if count > 1] == []
