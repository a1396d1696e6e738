"""A student plays every page by the keys on a phone. At the larger sizes, the tests check that each page fits."""

import re
from functools import partial

import pytest
from rich.cells import cell_len

from tests.support.lessons import PAGES, Floats, at_each_task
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

    @property
    def walk(self):
        return self.screen.lesson.page

    def fault(self, words):
        self.faults.append(f"{self.walk.page.id}, task {self.walk.at + 1}: {words}")

    def pane(self, id):
        """Returns its lines, as they were at the last look."""
        x, y, width, height = self.screen.query_one(id).content_region
        return [line[x : x + width] for line in self.seen[y : y + height]]

    async def gets_help_by_typing(self, keys):
        await self.student.types(keys)
        assert not self.walk.task_is_done
        self.look()

    async def looks_after(self, move, *arguments):
        """Makes a move in the lesson itself, which is much quicker than by the keys."""
        move(*arguments)
        self.screen.load()
        self.screen.redraw()
        await self.student.waits()
        self.look()

    async def look_through_the_task(self):
        walk, task = self.walk, self.walk.task
        self.look()
        if not isinstance(task, Question):
            return
        if is_upright(walk):  # otherwise the words are laid out as on a phone, with more room
            await self.looks_after(walk.hint)
            if isinstance(task, Choose):
                walk.point_at(self.option_with_the_longest_reply())
                await self.looks_after(walk.choose)
            elif not isinstance(task, Move):
                await self.looks_after(walk.answer, self.wrong_value())
        await self.looks_after(walk.give_up)

    def right_option(self):
        return next(at for at, option in enumerate(self.walk.task.options) if Floats(self.walk.values).of(option.right))

    def option_with_the_longest_reply(self):
        options = self.walk.task.options
        return max(set(range(len(options))) - {self.right_option()}, key=lambda at: len(options[at].reply))

    def wrong_value(self):
        """Of those that a prediction foresees, it is the one with the longest reply."""
        if isinstance(task := self.walk.task, Predict):
            return show(self.walk.values.of(max(task.wrong, key=lambda each: len(each.reply)).value))
        return "987"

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
        if walk.symbol and re.search(rf"(?<!\S){re.escape(walk.symbol)} = [−\d]", " ".join(self.pane("#picture"))):
            self.fault("the picture gives the answer away")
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
            await self.choose()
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

    async def choose(self):
        await self.gets_help_by_typing("abcd"[self.option_with_the_longest_reply()] + "\r")
        await self.student.types("abcd"[self.right_option()] + "\r")

    async def answer(self, task):
        values, step = self.walk.values, self.walk.step
        right = step.answer.show(values.sheet.value(step)) if step else f"{Floats(values).of(task.answer):.6g}"
        await self.gets_help_by_typing(self.wrong_value() + "\r")
        await self.student.types(right + "\r")


async def go_through(student, topic, do_the_task):
    player = Player(student)
    pages = lesson(topic).pages
    before_an_extra = {index - 1 for index, page in enumerate(pages) if page.extra}
    for index, page in enumerate(pages):
        for _ in page.tasks:
            assert player.walk.page is page
            await do_the_task(player)
            if player.walk.is_done and index in before_an_extra:  # Enter would pass it by
                await player.looks_after(player.screen.lesson.turn_to, index + 1)
            else:
                await student.types("\r")
    assert not player.faults, "\n".join(dict.fromkeys(player.faults))
    assert "This lesson in brief" in student.sees and "✓ finished" in student.sees


@pytest.mark.parametrize("topic", TOPICS)
async def test_every_page_fits_a_phone_and_can_be_completed(session, topic):
    async with student_at(session, partial(lesson_screen, topic), size=PHONE) as student:
        await go_through(student, topic, Player.play_the_task)
    progress = session.store.progress()
    assert progress.lessons[topic].done == [page.id for page in lesson(topic).main_pages]
    assert progress.lessons[topic].finished
    assert (progress.skills, progress.mistakes) == ({}, {}), "the wrong answers cost something"


@pytest.mark.parametrize("topic", TOPICS)
async def test_every_page_fits_80_columns(session, topic):
    async with student_at(session, partial(lesson_screen, topic), size=USUAL) as student:
        await go_through(student, topic, Player.look_through_the_task)


async def test_a_lesson_can_be_played_on_a_wide_screen(session):
    async with student_at(session, partial(lesson_screen, "parameters"), size=WIDE) as student:
        await go_through(student, "parameters", Player.play_the_task)


async def test_on_a_wide_screen_which_shows_more_pictures_they_all_fit(session):
    async with student_at(session, partial(lesson_screen, "perceptron"), size=WIDE) as student:
        width, height = student.app.screen.query_one("#picture").content_size
    for page in PAGES.values():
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
