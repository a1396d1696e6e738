"""The progress screen and the exam date, driven by keys and read as text."""

import re
from datetime import date, timedelta

import pytest
from textual import events

from tests.support.learners import Expert, Misled, prove_topics, right, sit
from tests.support.student import SIZES, WIDE, student_at
from tutor import texts
from tutor.practice.exam.setter import Plan
from tutor.practice.exam.sitting import Sitting
from tutor.store.records import PaperRecord, Tally
from tutor.topics import gate_skill_ids, skill_ids

EVERY_SIZE = [(44, 20), *SIZES, (110, 20), (200, 50)]


def solve(session, skill, seed=1):
    session.practise(skill, seed)
    while step := session.drill.step:
        session.submit(right(session.drill.sheet, step))


async def test_progress_sets_the_exam_date_and_resets_after_asking(session, cli):
    for skill in ("perceptron.output", "perceptron.distance"):
        solve(session, skill)
    assert re.search("perceptron.distance +100%", cli("stats")[1])
    async with student_at(session) as student:
        await student.types("s")
        assert re.search(r"Outputs .*100% nearly.*\n.*distance .*100% nearly.*\n.*update .* new", student.sees)
        await student.types("d1/1/2020\r")
        assert "has passed" in student.sees
        await student.types("\x1bd6 Feb 2027\r")
        assert "exam in 27 days" in student.sees
        await student.types("xn")
        assert len(session.store.progress().skills) == 2
        await student.types("xy")
        assert list(session.store.progress().skills) == ["perceptron.distance"]
        assert re.search("▸ Outputs .* new", student.sees)
        await student.types("Xy")
        assert "100%" not in student.sees
    assert (session.store.progress().skills, session.store.progress().exam_day) == ({}, date(2027, 2, 6))


async def test_the_exam_date_is_set_from_the_menu_outlasts_a_resize_and_is_removed_by_an_empty_box(session):
    async with student_at(session, size=WIDE) as student:
        await student.types("s/exam date\rsoon\r")
        await student.resizes(44, 20)
        assert ("date: soon" in student.sees, "Write it as 6 Feb 2027" in student.sees) == (True, True)
        await student.types("\b\b\b\b11 Jan")
        await student.clicks("enter set")
        assert "exam in 1 day" in student.sees
        await student.types("d")
        assert "11 Jan 2027" in student.reads
        await student.types("\r")
        assert ("exam in" in student.sees, session.store.progress().exam_day) == (False, None)


async def test_each_skills_figures_are_those_that_stats_gives(session, clock, cli, monkeypatch):
    for learner in (Expert(), Misled("bias-dropped"), Expert(), Expert()):
        sit(prove_topics(session), clock, learner)
    monkeypatch.setattr("tutor.commands.stats.open_readable_store", lambda: session.store)  # with the test's clock
    stats = cli("stats", "--json")[1]["skills"]
    due = {skill for skill, each in stats.items() if each["due"] and each["due"] <= str(session.today)}
    ready = {skill for skill, each in stats.items() if each["exam_ready"]}
    assert min(len(due), len(ready - due)) > 0
    async with student_at(session) as student:
        await student.types("s")
        assert f"{len(ready)} of {len(gate_skill_ids())} skills exam-ready · {len(due)} due" in student.sees
        for skill in skill_ids():
            each = stats.get(skill)
            unready = "nearly" if each and (each["standing"] or 0) >= 0.8 else "learning"
            word = "due" if skill in due else "ready" if skill in ready else unready
            figures = f"{each['standing']:.0%} {word}" if each else "new"
            assert re.search(f"▸ {re.escape(texts.skill(skill).title)}[ ★━─]+{figures}", student.sees), skill
            assert ("This skill is exam-ready" in student.sees) == (skill in ready)
            if each and each["steps_answered"]:
                assert f"{each['first_tries']} of {each['steps_answered']} answer" in student.sees
            await student.presses("down")


async def test_a_skill_says_what_it_still_needs_to_be_ready(session, clock):
    async def words():
        async with student_at(session, size=(44, 20)) as student:
            await student.types("s", "down")
            return student.reads

    assert "You have not finished a problem of this skill yet." in await words()
    session.practise("perceptron.distance", 1)
    session.skip()
    assert "solve more problems with no slip or hint." in await words()
    session.store.reset_all()
    solve(session, "perceptron.distance")
    assert "at the answer level with no help on 2 more days." in await words()
    session.fixed_level = "answer"
    for seed, said in ((2, "on 1 more day."), (3, "This skill is exam-ready.")):
        solve(session, "perceptron.distance", seed)
        assert said in await words()
        clock.advance(days=1)


async def test_each_days_bar_stands_at_its_date_and_is_as_tall_as_its_value(session):
    days = session.store.progress().days
    days[session.today - timedelta(27)] = Tally(steps=4, first_tries=4, problems=10, seconds=1200)
    days[session.today] = Tally(steps=4, first_tries=2, problems=10, seconds=600)
    async with student_at(session, size=WIDE) as student:
        await student.types("s")
        for latest in ("latest 10 min", "latest 50%", "latest 60 s"):
            assert latest in student.sees
        rows = student.sees.splitlines()[student.finds("Practice")[1] + 1 : student.finds("Accuracy")[1] - 1]
        assert " 20│" in rows[0]

        def height(column):
            return sum(" ▁▂▃▄▅▆▇█".index(row[column]) for row in rows) / 8

        assert height(student.finds("14 Dec")[0]) == len(rows)
        assert height(student.finds("today")[0] + 4) == len(rows) / 2
        assert rows[-1].count("·") == 33


async def test_the_scores_that_fit_are_the_latest_with_their_own_dates(session):
    for number in range(1, 13):
        session.store.progress().papers[str(number)] = PaperRecord(date(2026, 12, number), "Paper", 3 * number, 20)
    async with student_at(session, size=(44, 20)) as student:
        await student.types("s\t")
        assert "25% 30% 35% 40% 45% 50% 55% 60% From 5 Dec to 12 Dec" in student.reads


@pytest.mark.parametrize("has_history", [False, True])
async def test_the_skills_and_the_charts_are_whole_at_every_size_and_the_selection_stays(session, clock, has_history):
    if has_history:
        sit(session, clock, Expert())
        Sitting.open(session, Plan(questions=3, seed=1)).submit()
    scores = "On 11 Jan" if has_history else "Your scores will show"
    async with student_at(session) as student:
        await student.types("s", "left", "left", "left", "down")
        title = texts.skill(skill_ids("backprop")[1]).title
        for size in EVERY_SIZE:
            await student.resizes(*size)
            assert f"▸ {title} " in student.sees
            assert f"Backpropagation › {title}" in student.sees
            await student.types("\t")
            for label in ("minutes a day", "% right at once", "per problem (+ lessons)", "7 Dec", "today", scores):
                assert label.replace("7 Dec", f"{7 + has_history} Dec") in student.sees, student.sees
            await student.types("\t")


async def test_the_wheel_and_the_scrollbar_move_the_skills_and_a_second_click_starts_a_drill(session):
    async with student_at(session) as student:
        await student.types("s")
        student.mouse(events.MouseScrollDown, 10, 10)
        await student.waits()
        assert ("Side and distance" in student.sees, "One update" in student.sees) == (False, True)
        for kind in (events.MouseDown, events.MouseUp):
            student.mouse(kind, 78, 17, button=1)
        await student.pilot.pause(0.3)  # a scrollbar has a queue of its own
        await student.waits()
        await student.clicks("Collapsing layers")
        assert "Forward pass › Collapsing layers" in student.sees
        await student.clicks("Collapsing layers")
        assert session.drill.problem.skill == "forward.collapse"
        await student.types("\x1b")
        assert "▸ Collapsing layers" in student.sees
