"""A student plays every page by the keys, on a phone and at 80 columns."""

import re
from functools import partial
from itertools import product

import pytest
from rich.cells import cell_len

from tests.support.lessons import Floats, at_each_task
from tests.support.student import PHONE, USUAL, WIDE, student_at
from tutor.engine.numbers import show
from tutor.practice.lessons.page_walk import positions
from tutor.practice.lessons.pages import Choose, Move, Predict, Question, lesson
from tutor.topics import TOPICS
from tutor.ui.screens.lesson.picture import is_upright, picture_lines
from tutor.ui.screens.studying import lesson_screen


def squeezed(text):
    return "".join(text.replace("*", "").split())


class Player:
    """It notes every fault, so that one run tells a writer all that there is to mend."""

    def __init__(self, student):
        self.student, self.screen = student, student.app.screen
        self.faults = []
        self.seen = []  # the lines of the screen
        self.unsent = ""  # keys that go with the next ones

    @property
    def walk(self):
        return self.screen.lesson.page

    def fault(self, words):
        self.faults.append(f"{self.walk.page.id}, task {self.walk.at + 1}: {words}")

    def pane(self, id):
        """Returns its lines, as they were at the last look."""
        x, y, width, height = self.screen.query_one(id).content_region
        return [line[x : x + width] for line in self.seen[y : y + height]]

    @property
    def has_more_room_than_on_a_phone(self):
        """Whether the page is laid out as on a phone, but with more columns."""
        return self.screen.size.width == USUAL[0] and not is_upright(self.walk)

    async def gets_help_by_typing(self, keys):
        """A hint or a reply that fits on a phone fits in more room too, so there it is not waited for."""
        if self.has_more_room_than_on_a_phone:
            self.unsent += keys
            return
        await self.student.types(keys)
        assert not self.walk.task_is_done
        self.look()

    async def types(self, keys):
        keys, self.unsent = self.unsent + keys, ""
        await self.student.types(keys)

    def look(self):
        """What is still to be read, the whole picture and all the controls are on the screen together."""
        walk = self.walk
        unread = [walk.said[-1], walk.aside] if walk.aside else walk.said[walk.newest :]
        self.seen = self.student.sees.splitlines()
        assert "enter " in self.seen[-1]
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
        await self.gets_help_by_typing("?")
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
        self.unsent = ""  # a hint makes no difference to a slider
        await self.student.presses_at_once(*keys)

    async def choose(self, task):
        values = self.walk.values
        lettered = dict(zip("abcd", task.options, strict=False))
        right = next(letter for letter, option in lettered.items() if Floats(values).of(option.right))
        wrong = max(lettered.keys() - {right}, key=lambda letter: len(lettered[letter].reply))
        await self.gets_help_by_typing(wrong + "\r")
        await self.types(right + "\r")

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
        await self.gets_help_by_typing(wrong + "\r")
        await self.types(right + "\r")


PLAYS = [*product(TOPICS, [PHONE, USUAL]), ("parameters", WIDE)]


@pytest.mark.parametrize(("topic", "size"), PLAYS, ids=[f"{topic}-{width}x{rows}" for topic, (width, rows) in PLAYS])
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


@pytest.mark.parametrize("topic", TOPICS)
async def test_on_a_wide_screen_which_shows_more_pictures_they_all_fit(session, topic):
    async with student_at(session, partial(lesson_screen, "perceptron"), size=WIDE) as student:
        width, height = student.app.screen.query_one("#picture").content_size
    for page in lesson(topic).pages:
        for walk in at_each_task(page):
            assert_pictures_fit(walk, width, height)
            if not walk.task_is_done:
                walk.give_up()
                assert_pictures_fit(walk, width, height)


def assert_pictures_fit(walk, width, height):
    if walk.pictures:
        lines = [line.plain for line in picture_lines(walk, width, height, with_its_title=False)]
        assert "".join(lines).strip(), walk.page.id
        assert len(lines) <= height and max(map(cell_len, lines)) <= width, walk.page.id
