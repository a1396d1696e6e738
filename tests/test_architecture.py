import ast
from pathlib import Path

import tutor

LAYERS = "errors words plain texts engine problems topics store practice ui commands cli __main__"
LAYERS = LAYERS.split()
PACKAGE = Path(tutor.__file__).parent


def imports():
    for path in PACKAGE.glob("**/*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((layer, f"{node.module}.{alias.name}".split(".")) for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((layer, alias.name.split(".")) for alias in node.names)


def test_imports_run_one_way():
    for layer, name in imports():
        if name[0] == "tutor" and name[1] in LAYERS:
            assert LAYERS.index(name[1]) <= LAYERS.index(layer), (layer, name)


def test_only_the_ui_knows_the_screen():
    assert {layer for layer, name in imports() if name[0] in ("textual", "rich")} == {"ui"}
