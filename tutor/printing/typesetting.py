"""Hands a document to Typst, which comes with the `print` extra."""

import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tutor.errors import InputError
from tutor.printing.document import Document, Part

_TEMPLATES = Path(__file__).with_name("templates")
_BATCH = 30  # problems and solutions


def require_typst() -> None:
    if not (find_spec("typst") and find_spec("pypdf")):
        raise InputError(
            "printing needs the print extra, which is not installed. In your copy of nn-tutor's repository, run: "
            f'{sys.executable} -m pip install ".[print]"'
        )


def typeset(document: Document, on_each_batch: Callable[[float], None] = lambda _: None) -> bytes:
    """The PDF. `on_each_batch` is told the share that is done. Other threads can run meanwhile."""
    batches = list(_batches(document))
    if len(batches) == 1:
        return _compiled(document)
    from pypdf import PdfWriter

    whole = PdfWriter()
    for done, batch in enumerate(batches):
        on_each_batch(done / len(batches))
        if batch.parts[0].on_a_new_sheet and len(whole.pages) % 2:
            whole.add_blank_page()
        whole.append(BytesIO(_compiled(batch)))
    whole.add_metadata({"/Title": document.title})
    whole.write(pdf := BytesIO())
    return pdf.getvalue()


def _batches(document: Document) -> Iterator[Document]:
    """Typst holds all of a document's pages in memory, which for a class's copies would take gigabytes."""
    parts: list[Part] = []
    for part in document.parts:
        if parts and sum(len(each.items) for each in (*parts, part)) > _BATCH:
            yield replace(document, parts=parts)
            parts = []
        parts.append(part)
    yield replace(document, parts=parts)


def _compiled(document: Document) -> bytes:
    import typst

    return typst.compile(
        _TEMPLATES / "main.typ",
        sys_inputs={"document": msgspec.json.encode(document).decode()},
        ignore_system_fonts=not document.has_users_text,  # looking through them can take longer than the typesetting
        pdf_tags=False,  # they treble the file's size, and are lost when batches are joined
    )
