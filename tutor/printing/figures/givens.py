"""The values that a printed figure is handed."""

from collections.abc import Mapping

from tutor.engine.figures import Cell
from tutor.engine.worksheet import Worksheet
from tutor.shapes.known import Known

BLANK = "____"  # the templates draw it as a line to write on


class Givens(Known):
    """It notes which of them have been written, so that the question can list the others."""

    def __init__(self, sheet: Worksheet, texts: Mapping[str, str] | None = None) -> None:
        """By default it knows the sheet's givens, and so can give nothing away."""
        self.texts = sheet.givens if texts is None else texts
        super().__init__(self.texts.get, lambda id: sheet.exact[id] if id in self.texts else None, self.texts)
        self.drawn: set[str] = set()
        self._to_find = {step.id for step in sheet.covered}

    def text(self, id: str) -> str:
        """Empty for a value that is not given."""
        self.drawn.add(id)
        return self.texts.get(id, "")

    def text_or_blank(self, id: str) -> str:
        return self.text(id) or (BLANK if id in self._to_find else "")

    def cell(self, cell: Cell) -> str:
        if not cell.id:
            return cell.label
        value = self.text(cell.id)
        return f"{cell.label}{value}{cell.tail}" if value else ""
