"""The worked solution of one of the learner's own problems."""

from rich.text import Text

from tutor.engine.working import Working
from tutor.engine.worksheet import Worksheet
from tutor.ui.screens.own import preview
from tutor.ui.screens.reading import ReadingScreen
from tutor.ui.text import wrap
from tutor.ui.widgets import working


class SolutionScreen(ReadingScreen):
    titles = ("Worked solution", "Question")

    def __init__(self, sheet: Worksheet) -> None:
        super().__init__()
        self._sheet, self._worked = sheet, Working(sheet).solution()

    def trail(self) -> list[str]:
        return ["Worked solution"]

    def lay_out(self, width: int) -> list[Text]:
        lines = [*working.by_stage(self._worked, {}, width), Text(), *wrap(self._sheet.remark, width)]
        return lines[1:] if self.is_wide else [*preview.question(self._sheet, width), *lines]

    def beside(self, width: int) -> list[Text]:
        diagram = preview.diagram(self._sheet, width, self.app.size.height * 2 // 3)
        return [*preview.question(self._sheet, width), *diagram]
