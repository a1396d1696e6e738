"""A student plays every page, by the keys, at each of the three sizes."""

import re
from functools import partial

import pytest

from tests.support.lessons import Floats
from tests.support.student import SIZES, student_at
from tutor.engine.numbers import show
from tutor.practice.lessons.page_walk import positions
from tutor.practice.lessons.pages import Choose, Move, Predict, Question, lesson
from tutor.topics import TOPICS
from tutor.ui.screens.studying import lesson_screen


def squeezed(text):
    return "".join(text.replace("*", "").split())


class Player:
    """It notes every fault, so that one run tells a writer all that there is to mend."""

    def __init__(self, student):
        self.student, self.screen, self.faults = student, student.app.screen, []

    @property
    def walk(self):
        return self.screen.lesson.page

    def fault(self, words):
        self.faults.append(f"{self.walk.page.id}, task {self.walk.at + 1}: {words}")

    def pane(self, id):
        x, y, width, height = self.screen.query_one(id).content_region
        return [line[x : x + width] for line in self.student.sees.splitlines()[y : y + height]]

    def look(self):
        """What is still to be read, the whole picture and all the controls are on the screen together."""
        walk = self.walk
        unread = [walk.said[-1], walk.aside] if walk.aside else walk.said[walk.newest :]
        assert "enter " in self.student.sees.splitlines()[-1]
        if lost := [said.text for said in unread if squeezed(said.text) not in squeezed("".join(self.pane("#words")))]:
            self.fault(f"no room for “{lost[0][:40]}…”")
        controls = [*walk.readouts(), walk.symbol]
        if isinstance(walk.task, Choose) and not walk.task_is_done:
            controls += [walk.values.fill(option.text) for option in walk.task.options]
        if any(squeezed(text) not in squeezed("".join(self.pane("#acting"))) for text in controls):
            self.fault("no room for the controls")
        if walk.pictures and (
            self.screen.query_one("#picture").max_scroll_y or not "".join(self.pane("#picture")).strip()
        ):
            self.fault(f"no room for the picture in {len(self.pane('#picture'))} rows, after “{unread[-1].text[:30]}…”")

    async def play_the_task(self):
        walk, task = self.walk, self.walk.task
        self.look()
        if not isinstance(task, Question):
            return
        await self.student.types("?")
        self.look()
        if isinstance(task, Move):
            await self.move(task)
        elif isinstance(task, Choose):
            await self.choose(task)
        else:
            await self.answer(task)
        assert walk.task_is_done, f"{walk.page.id} can't be completed:\n{self.student.sees}"
        self.look()

    async def move(self, task):
        keys = ["right", "left"] * task.tries
        for name in task.move:
            stops = [float(stop) for stop in positions(self.walk.page, name)]
            now = float(self.walk.values[name])
            presses = stops.index(task.solution.get(name, now)) - stops.index(now)
            keys += ["right"] * presses + ["left"] * -presses + ["down"]
        await self.student.presses_at_once(*keys)

    async def choose(self, task):
        values = self.walk.values
        lettered = dict(zip("abcd", task.options, strict=False))
        right = next(letter for letter, option in lettered.items() if Floats(values).of(option.right))
        await self.student.types(max(lettered.keys() - {right}, key=lambda letter: len(lettered[letter].reply)) + "\r")
        assert not self.walk.task_is_done
        self.look()
        await self.student.types(right + "\r")

    async def answer(self, task):
        values = self.walk.values
        if isinstance(task, Predict):
            right = f"{Floats(values).of(task.answer):.6g}"
            wrong = show(values.of(max(task.wrong, key=lambda each: len(each.reply)).value))
        else:
            step = self.walk.step
            right, wrong = step.answer.show(values.sheet.value(step)), "987"
        if re.search(rf"(?<!\S){re.escape(self.walk.symbol)} = [−\d]", " ".join(self.pane("#picture"))):
            self.fault("the picture gives the answer away")
        await self.student.types(wrong + "\r")
        assert not self.walk.task_is_done
        self.look()
        await self.student.types(right + "\r")


@pytest.mark.parametrize("size", SIZES, ids=lambda size: "{}x{}".format(*size))
@pytest.mark.parametrize("topic", TOPICS)
async def test_every_page_fits_and_can_be_completed(session, topic, size):
    async with student_at(session, partial(lesson_screen, topic), size=size) as student:
        player = Player(student)
        for page in lesson(topic).pages:
            for _ in page.tasks:
                assert player.walk.page is page
                await player.play_the_task()
                await student.types("\r")
        assert not player.faults, "\n".join(dict.fromkeys(player.faults))
        assert "This lesson in brief" in student.sees and "✓ finished" in student.sees
    progress = session.store.progress()
    assert (progress.lessons[topic].done, progress.lessons[topic].finished) == (
        [p.id for p in lesson(topic).pages],
        True,
    )
    assert (progress.skills, progress.mistakes) == ({}, {}), "the wrong answers cost something"
