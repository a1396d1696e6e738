"""One page, as a learner works through its tasks."""

from decimal import Decimal
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from tutor.engine.verdicts import Verdict
from tutor.engine.working import Working
from tutor.engine.worksheet import Step
from tutor.practice.lessons import predictions
from tutor.practice.lessons.pages import Choose, Move, Page, Picture, Predict, Question, Read, Task, Work
from tutor.practice.lessons.values import Values, decimals_of, formulas_of


class Voice(Enum):
    TELLS = auto()
    ASKS = auto()
    PRAISES = auto()
    REVEALS = auto()  # an answer that the learner asked to be shown
    CORRECTS = auto()
    HINTS = auto()


class Said(NamedTuple):
    voice: Voice
    text: str


_MOVED_ON = Said(Voice.REVEALS, "When you were at the goal:")  # in place of a result, once a slider has left it


def positions(page: Page, name: str) -> list[Decimal]:
    """The values that a slider can take."""
    slider = page.sliders[name]
    least, most, by = (Decimal(str(number)) for number in (slider.least, slider.most, slider.by))
    return [least + by * index for index in range(int((most - least) / by) + 1)]


class PageWalk:
    # The state of the task in hand
    task_is_done: bool
    was_hinted: bool
    cursor: int  # among its sliders or options
    ruled_out: set[int]  # the options that have been tried
    aside: Said | None  # the latest hint, or the reply to a wrong answer
    newest: int  # where in `said` the words that the learner has yet to read begin
    _moves: int
    _result: Said

    def __init__(self, page: Page) -> None:
        self.page, self.at = page, 0
        self.values = Values(page, formulas_of(page), decimals_of(page.values))
        self.pictures: list[Picture] = page.pictures
        self.said = [Said(Voice.TELLS, self.values.fill(page.text))]  # so far; each keeps the numbers that it had
        self._begin_the_task()

    @property
    def task(self) -> Task:
        return self.page.tasks[self.at]

    @property
    def is_done(self) -> bool:
        return self.task_is_done and self.at + 1 == len(self.page.tasks)

    @property
    def offers_the_lab(self) -> bool:
        return self.is_done and bool(self.page.experiment)

    @property
    def step(self) -> Step | None:
        """The step of the page's problem that the task in hand asks for, if there is one."""
        return self.values.sheet.find(self.task.step) if isinstance(self.task, Work) else None

    @property
    def symbol(self) -> str:
        """The symbol of the number that is to be typed, or "" if there is none."""
        if self.task_is_done:
            return ""
        if isinstance(self.task, Predict):
            return self.task.symbol
        return self.step.symbol if self.step else ""

    @property
    def choices(self) -> int:
        """How many sliders or options there are for `cursor` to be on."""
        if isinstance(self.task, Choose) and not self.task_is_done:
            return len(self.task.options)
        return len(self.task.move) if isinstance(self.task, Move) else 0

    def readouts(self) -> list[str]:
        """The task's lines about the present values."""
        hidden, lines = self.hidden_values(), []
        for each in self.task.shows:
            if isinstance(each, str):
                lines.append(each)
            elif self.values.hold(each.when) and not self.values.depends_on(each.when, hidden):
                lines.append(each.text)
        return [self.values.fill(line, hidden) for line in lines]

    # What must not be seen yet

    def hidden_steps(self) -> set[str]:
        """The steps of the problem from the first that is still to be found."""
        asked = [task.step for task in self._pending() if isinstance(task, Work)]
        asked += [self.page.from_problem[name] for name in self._asked_values() if name in self.page.from_problem]
        if not asked:
            return set()
        sheet = self.values.sheet
        steps = [sheet.find(id) for id in asked]
        # A linear unit's output merely repeats its z.
        same = [step.copies for step in steps if step.copies and sheet.symbols[step.copies] == step.symbol]
        first = min(sheet.position[id] for id in (*same, *(step.id for step in steps)))
        return set(list(sheet.steps)[first:])

    def hidden_values(self) -> set[str]:
        steps = self.hidden_steps()
        return self._asked_values() | {name for name, id in self.page.from_problem.items() if id in steps}

    def wanted_values(self) -> set[str]:
        """The hidden values that the task in hand is about."""
        return set() if self.task_is_done else _asked_by(self.task)

    def _asked_values(self) -> set[str]:
        return {name for task in self._pending() for name in _asked_by(task)}

    def _pending(self) -> list[Task]:
        """The tasks that are not yet done, as far as they keep the present numbers."""
        in_hand, later = self.task, self.page.tasks[self.at + 1 :]
        if isinstance(in_hand, Move):
            later = []
        same_numbers = takewhile(lambda task: not (task.set or isinstance(task, Move)), later)
        return [*([] if self.task_is_done else [in_hand]), *same_numbers]

    # What the learner does

    def point_at(self, choice: int) -> None:
        self.cursor = choice % self.choices

    def slide(self, by: int) -> None:
        """Move the slider that the cursor is on."""
        assert isinstance(self.task, Move)
        name = self.task.move[self.cursor]
        self.slide_to(positions(self.page, name).index(self.values[name]) + by)

    def slide_to(self, position: int) -> None:
        task = self.task
        assert isinstance(task, Move)
        name = task.move[self.cursor]
        stops = positions(self.page, name)
        value = stops[min(max(position, 0), len(stops) - 1)]
        if value == self.values[name]:
            return
        self.values = self.values.changed({name: value})
        self._moves += 1
        if self.task_is_done:
            if not task.tries:  # the words that followed the goal may not be true of the new values
                self.said[self.newest] = self._result if self.values.hold(task.until) else _MOVED_ON
        elif self.values.hold(task.until):
            self._finish_the_task(Voice.PRAISES, "You did it.")
        elif self._moves == task.tries:
            self._finish_the_task(Voice.REVEALS, "")

    def choose(self) -> None:
        assert isinstance(self.task, Choose)
        option = self.task.options[self.cursor]
        if self.values.hold(option.right):
            self._finish_the_task(Voice.PRAISES, self.values.fill(option.text))
        else:
            self.ruled_out.add(self.cursor)
            self.aside = Said(Voice.CORRECTS, self.values.fill(option.reply))

    def answer(self, typed: str) -> None:
        assert isinstance(self.task, Predict | Work)
        reply = predictions.judge(self.task, self.values, typed)
        if reply.verdict is Verdict.RIGHT:
            self._finish_the_task(Voice.PRAISES, self._the_answer())
        else:
            self.aside = Said(Voice.CORRECTS, reply.text.strip())

    def hint(self) -> None:
        assert isinstance(self.task, Question)
        hint = self.values.fill(self.task.hint)
        if not hint and (step := self.step) and step.clues:
            hint = step.clues[0]
        elif not hint and (step := self.step):
            working = Working(self.values.sheet)
            hint = f"{step.symbol} = {working.symbols(step)}, which is {working.numbers(step)}."
        self.aside, self.was_hinted = Said(Voice.HINTS, hint), True

    def give_up(self) -> None:
        """Do the task for the learner."""
        if isinstance(self.task, Move):
            self.values = self.values.changed(decimals_of(self.task.solution))
        shown = predictions.worked(self.task, self.values) if isinstance(self.task, Predict) else self._the_answer()
        self._finish_the_task(Voice.REVEALS, shown)

    def next_task(self) -> None:
        """Begins the next task from the page's own solution, since its words can't know where the sliders were left."""
        task = self.task
        if isinstance(task, Move):
            self.values = self._at_the_start.changed(decimals_of(task.solution | task.then_set))
        self.at += 1
        self._begin_the_task()

    def _begin_the_task(self) -> None:
        task = self.task
        self.values = self._at_the_start = self.values.changed(decimals_of(task.set))
        self.pictures = task.pictures or self.pictures
        self.task_is_done = isinstance(task, Read)
        self.was_hinted = False
        self.cursor = self._moves = 0
        self.ruled_out = set()
        self.aside = None
        self.newest = len(self.said) if self.at else 0
        if task.say:
            self.said.append(Said(Voice.TELLS, self.values.fill(task.say)))
        if isinstance(task, Question):
            self.said.append(Said(Voice.ASKS, self.values.fill(task.ask)))

    def _finish_the_task(self, voice: Voice, result: str) -> None:
        assert isinstance(self.task, Question)
        self.values = self.values.changed(decimals_of(self.task.then_set))
        self.task_is_done = True
        self.aside = None
        self.newest = len(self.said)
        self._result = Said(voice, result)
        if result:
            self.said.append(self._result)
        self.said.append(Said(Voice.TELLS, self.values.fill(self.task.then)))

    def _the_answer(self) -> str:
        task, values = self.task, self.values
        if step := self.step:
            return str(Working(values.sheet).line(step, values.sheet.value(step)))
        if isinstance(task, Predict):
            return values.fill(f"{task.symbol} = {{{task.answer}}}")
        if isinstance(task, Choose):
            return values.fill(next(option.text for option in task.options if values.hold(option.right)))
        assert isinstance(task, Move)
        solved = [] if task.tries else task.move
        return ", ".join(values.fill(f"{self.page.sliders[name].symbol} = {{{name}}}") for name in solved)


def _asked_by(task: Task) -> set[str]:
    if isinstance(task, Predict) and task.answer.isidentifier():
        return {*task.hides, task.answer}
    return set(task.hides)
