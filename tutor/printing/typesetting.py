"""Hands a document to Typst, which comes with the `print` extra."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from tutor.errors import InputError

if TYPE_CHECKING:
    from tutor.printing.document import Document

_TEMPLATES = Path(__file__).with_name("templates")


def require_typst() -> None:
    if find_spec("typst") is None:
        raise InputError(
            "printing needs the print extra, which is not installed. In your copy of nn-tutor's repository, run: "
            f'{sys.executable} -m pip install ".[print]"'
        )


def typeset(document: "Document") -> bytes:
    """The PDF. Other threads can run meanwhile."""
    import typst

    return typst.compile(
        _TEMPLATES / "main.typ",
        sys_inputs={"document": msgspec.json.encode(document).decode()},
        ignore_system_fonts=not document.has_users_text,  # looking through them can take longer than the typesetting
    )
