"""Every skill's standing, what is due, and the last weeks' practice."""

from functools import partial

from rich.text import Text

from tutor import texts
from tutor.practice.coach import report
from tutor.store.events import ExamDaySet, SkillReset
from tutor.topics import TOPICS, skill_ids
from tutor.ui.keys import Key
from tutor.ui.page import Page, Stack
from tutor.ui.screens.drill import practise
from tutor.ui.text import fitted, heading, indented, pickable, side_by_side, spread, width_of
from tutor.ui.widgets.answer_box import AnswerBox
from tutor.ui.widgets.standing import sign

_MOVES = {"down": (1, 0), "up": (-1, 0), "right": (0, 1), "left": (0, -1)}
_ROOMY = 30  # rows
_DATE_HINT = "such as 6 Feb 2027; empty for none"


class ProgressPage(Page):
    widest = 88
    has_maths = False
    guides = ("standing", "levels")

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._skill = skill_ids()[0]

    def load(self) -> None:
        self._progress = self.session.store.progress()
        self._date: AnswerBox | None = None  # while it is being asked for
        self._objection = ""

    def trail(self) -> list[str]:
        return ["Progress"]

    def keys(self) -> list[Key]:
        if self._date:
            return [Key("enter", "set", partial(self._set_date, self._date.text))]
        title = texts.skill(self._skill).title
        one, every = (
            f"Reset “{title}”? It can't be undone.",
            "Reset ALL progress, mistakes and papers? It can't be undone.",
        )
        return [
            Key("enter", "drill", partial(practise, self.stack, self._skill)),
            *(
                Key(name, "move" if name == "down" else "", partial(self._move, *by), "↑↓←→")
                for name, by in _MOVES.items()
            ),
            Key("d", "exam date", self._ask_for_the_date),
            Key("x", "reset", partial(self.stack.confirm, one, "reset it", partial(self._reset, self._skill))),
            Key("X", "reset all", partial(self.stack.confirm, every, "reset all", partial(self._reset, None))),
        ]

    def back(self) -> None:
        if self._date:
            self.load()
        else:
            super().back()

    def box(self) -> AnswerBox | None:
        return self._date

    def picked(self, target: int) -> None:
        self._skill = skill_ids()[target]

    def body(self, width: int, height: int) -> list[Text]:
        progress, today, inner = self._progress, self.session.today, width - 2
        gap = [Text()] if height >= 21 else []
        legend = Text.assemble(("●", "good"), (" ready  ", "muted"), ("!", "warn"), (" due  · new", "muted"))
        grid = [
            Text(f"{texts.topic(topic).title:17}") + Text().join(map(self._cell, skill_ids(topic))) for topic in TOPICS
        ]
        names = self._names(min(inner - width_of(grid) - 1, 34))
        if height >= _ROOMY:
            grid, names = _spaced(grid, Text()), _spaced(names, Text("│", "faint"))
        lines = [
            *gap,
            spread(Text(report.headline(progress, today), "strong"), legend, inner),
            Text(),
            *side_by_side([grid, names], 1),
            *gap,
            fitted(self._date_line(self._date) if self._date else self._about_selected(), inner),
            *gap,
            heading(f"The last {report.RECENT_DAYS} days", inner),
            *map(_trend, report.trends(progress, today)),
        ]
        if progress.papers:
            lines += [heading("Exams, oldest first", inner), _trend(report.paper_trend(progress))]
        return indented(lines, 1)

    def _standing(self, skill: str) -> report.Standing:
        return report.standing_of(self._progress, skill, self.session.today)

    def _cell(self, skill: str) -> Text:
        each = self._standing(skill)
        figure = "·" if each.share is None else f"{100 * each.share:.0f}"
        style = "wanted" if skill == self._skill else "good" if each.ready else "faint" if each.share is None else ""
        return pickable(Text.assemble((f"{figure:>3}", style), sign(each)), skill_ids().index(skill))

    def _names(self, width: int) -> list[Text]:
        """Of the skills in the selected row."""
        topic = self._skill.partition(".")[0]
        rows = [Text(texts.topic(topic).title, "muted")]
        for skill in skill_ids(topic):
            each, here = self._standing(skill), skill == self._skill
            name = Text(f"{'▸' if here else ' '} {texts.skill(skill).title}", "lit" if here else "")
            row = spread(name, Text.assemble((each.percent, "muted"), sign(each)), width - 2)
            rows.append(pickable(row, skill_ids().index(skill)))
        return [Text.assemble(("│ ", "faint"), row) for row in [*rows, *[Text()] * (len(TOPICS) - len(rows))]]

    def _about_selected(self) -> Text:
        each, text = self._standing(self._skill), texts.skill(self._skill)
        facts = (
            f"level {each.level} · due {'now' if each.is_due else f'{each.due:%d %b}'}" if each.due else "not tried yet"
        )
        return Text.assemble((text.title, "lit"), (f"  {facts}", "muted"))

    def _date_line(self, box: AnswerBox) -> Text:
        aside = (f"  {self._objection}", "warn") if self._objection else (f"  {_DATE_HINT}", "muted")
        return Text.assemble(("▸ Exam date: ", "lit"), box.draw(18), aside)

    def _move(self, down: int, across: int) -> None:
        topic = self._skill.partition(".")[0]
        column = skill_ids(topic).index(self._skill)
        row = skill_ids(TOPICS[(TOPICS.index(topic) + down) % len(TOPICS)])
        self._skill = row[(min(column, len(row) - 1) + across) % len(row)]

    def _ask_for_the_date(self) -> None:
        self._date = AnswerBox()

    def _set_date(self, typed: str) -> None:
        try:
            day = report.read_day(typed, self.session.today) if typed.strip() else None
        except ValueError:
            self._objection = "write it as 2027-02-06, or 6 Feb 2027"
            return
        if day and day < self.session.today:
            self._objection = "that day has passed"
            return
        self.session.store.record(ExamDaySet(day))
        self.load()

    def _reset(self, skill: str | None) -> None:
        if skill:
            self.session.store.record(SkillReset(skill))
        else:
            self.session.store.reset_all()
        self.load()


def _spaced(lines: list[Text], between: Text) -> list[Text]:
    return [each for line in lines for each in (between, line)][1:]


def _trend(trend: report.Trend) -> Text:
    bars = Text.assemble(*((bar, "faint" if bar == "·" else "accent") for bar in trend.bars))
    return Text.assemble(f"{trend.name:9}", bars, (f"  {trend.latest}", "muted"))
