import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import tutor

ORDERS = {
    "tutor": "errors words plain new_files texts glossary engine shapes problems topics store practice printing lab ui "
    "commands cli __main__",
    "tutor.ui": "text medium palette themes ascii pictures widgets dialogs clicks ordered base screens app terminal",
}
ROOT = Path(tutor.__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("tutor/**/*.py")
}


def imported_by(path):
    """Lazy imports count too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


IMPORTS = {module: set(imported_by(path)) for module, path in MODULES.items()}


@pytest.mark.parametrize(("package", "order"), ORDERS.items())
def test_imports_run_one_way(package, order):
    def rank(module):
        return order.split().index(module.removeprefix(f"{package}.").split(".")[0])

    for module, imports in IMPORTS.items():
        for other in imports:
            if module.startswith(f"{package}.") and other.startswith(f"{package}."):
                assert rank(other) <= rank(module), (module, other)


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) >= set(MODULES)


def test_only_the_ui_knows_the_screen():
    def users_of(library):
        return {module for module, imports in IMPORTS.items() if any(each.startswith(library) for each in imports)}

    assert all(module.startswith("tutor.ui.") for module in users_of("rich") | users_of("textual"))
    assert not any(module.startswith("tutor.ui.pictures") for module in users_of("textual"))
    assert users_of("textual._") == {"tutor.ui.terminal.meaning"}


def test_home_starts_without_the_engine():
    code = "import sys, tutor.commands.home, tutor.ui.app, tutor.ui.screens.home; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=ROOT).stdout
    assert ("tutor.ui.screens.home" in loaded, "tutor.engine" in loaded) == (True, False)


def test_no_test_module_is_imported():
    """What several tests share belongs in tests/support/, or in a plain module beside them."""
    for path in ROOT.glob("tests/**/*.py"):
        assert not [module for module in imported_by(path) if ".test_" in module], path
