"""What the program imports is declared, and the tested versions are among those allowed."""

import ast
import sys
import tomllib

from packaging.requirements import Requirement

from tests.support.program import ROOT

PACKAGES = ("ddd_tui", "ai")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
DECLARED = {
    each.name: each.specifier
    for each in map(Requirement, [*PROJECT["dependencies"], *EXTRAS["web"], *EXTRAS["cluster"]])
}


def test_exactly_the_imported_libraries_are_declared():
    imported = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    libraries = {name.partition(".")[0] for name in imported} - sys.stdlib_module_names
    libraries.add("tzdata")  # `zoneinfo` reads it where the system has no time zones
    assert libraries - set(PACKAGES) == {n.removesuffix("-py").replace("-", "_") for n in DECLARED}


def test_the_lock_has_an_allowed_version_of_each():
    locked = list(map(Requirement, (ROOT / "requirements.lock").read_text().splitlines()))
    versions = [(each.name, pin.version) for each in locked for pin in each.specifier]
    assert DECLARED.keys() <= dict(versions).keys()
    assert [pin for pin in versions if pin[0] in DECLARED and pin[1] not in DECLARED[pin[0]]] == []


def test_the_developers_extra_has_all_of_the_other_extras():
    assert {*EXTRAS["web"], *EXTRAS["cluster"]} <= set(EXTRAS["dev"])
