"""The dialogs that ask for the day of the exam, and for the minutes a day."""

from tutor.practice.coach.report import DATE_FORMS, MINUTES_FORM, read_exam_day, read_minutes
from tutor.store.events import ExamDaySet, MinutesChosen
from tutor.ui.screens.line_dialog import LineDialog


class ExamDateDialog(LineDialog):
    question = "When is your exam?"
    label = "Exam date"
    example = "6 Feb 2027"
    form = DATE_FORMS

    def purpose(self) -> str:
        said = "Your plan fits the lessons, the practice and the mocks into the days before it."
        if day := self.store.progress().exam_day:
            said += f" It is set to {day.day} {day:%b %Y}. Leave the box empty to remove it."
        return said

    def save(self, typed: str) -> None:
        self.store.record(ExamDaySet(read_exam_day(typed, self.store.today) if typed else None))


class MinutesDialog(LineDialog):
    question = "How long can you study each day?"
    label = "Minutes"
    example = "30"
    form = MINUTES_FORM

    def purpose(self) -> str:
        return f"Each day's review lasts for this long. It is set to {self.store.progress().round_minutes} minutes."

    def save(self, typed: str) -> None:
        if typed:
            self.store.record(MinutesChosen(read_minutes(typed)))
