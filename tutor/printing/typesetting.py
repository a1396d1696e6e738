"""Hands a document to Typst, which comes with the `print` extra."""

import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tutor.errors import InputError
from tutor.printing.document import Document, Part

_TEMPLATES = Path(__file__).with_name("templates")
_BATCH = 30  # problems and solutions


def require_typst() -> None:
    if not (find_spec("typst") and find_spec("pypdf")):
        raise InputError(
            "printing needs the print extra, which is not installed. In your copy of nn-tutor's repository, run "
            'pipx install --force ".[print]" or uv tool install ".[print]" if you use one of those. '
            f'Otherwise run: {sys.executable} -m pip install ".[print]"'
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


def font_warning(document: Document) -> str:
    """Empty, unless no font on this computer has some letter of the user's titles."""
    if document.users_text.isascii():
        return ""
    import typst

    try:  # Typst leaves a missing letter as an empty box in an ordinary PDF, but refuses it in this kind
        typst.compile(b"#sys.inputs.words", sys_inputs={"words": document.users_text}, pdf_standards="a-2b")
    except typst.TypstError:
        return "Some letters of a title are empty boxes, because no font on this computer has them."
    return ""


class Pages(NamedTuple):
    total: int
    first_of_the_keys: int | None  # counted from 1, as a printer's dialog counts


def pages_of(document: Document, pdf: bytes) -> Pages:
    from pypdf import PdfReader

    reader = PdfReader(BytesIO(pdf))
    first_key = next((at for at, part in enumerate(document.parts) if part.layout == "key"), None)
    if first_key is None:
        return Pages(len(reader.pages), None)
    bookmark = reader.outline[first_key]  # each part has one
    assert not isinstance(bookmark, list)
    return Pages(len(reader.pages), (reader.get_destination_page_number(bookmark) or 0) + 1)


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
        ignore_system_fonts=document.users_text.isascii(),  # looking through them can take longer than typesetting
        pdf_tags=False,  # they treble the file's size, and are lost when batches are joined
    )
