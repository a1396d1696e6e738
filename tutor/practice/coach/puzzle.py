"""Find the error, with each move saved, so that it can be left and taken up again."""

from msgspec.structs import replace

from tutor.practice import problem as problems
from tutor.practice.coach import standing
from tutor.practice.coach.find_error import FindError
from tutor.practice.run import Run, copy_of, unfinished
from tutor.practice.session import UNUSABLE, Session
from tutor.store.drills import Planted, SavedDrill
from tutor.store.events import Outcome


class Puzzle:
    def __init__(self, session: Session, task: FindError, saved: SavedDrill | None = None) -> None:
        self.task = task
        alike = [each for each in task.step_with_the_mistake.mistakes if each.id == task.mistake.id]
        planted = Planted(task.step_with_the_mistake.id, task.mistake.id, alike.index(task.mistake))
        key = f"{task.problem.key} {planted.step} {planted.mistake} {planted.case}"
        posed = replace(task.problem.posed(task.problem.skill), key=key, planted=planted)
        self.run = Run(session.store, session.ticks, posed, task.work, saved)

    @classmethod
    def resumed(cls, session: Session, saved: SavedDrill) -> "Puzzle | None":
        posed, planted = saved.posed, saved.posed.planted
        assert planted
        try:
            problem = problems.restore(posed.skill, posed.title, posed.givens, posed.seed)
            step = problem.sheet.steps[planted.step]
            mistake = [each for each in step.mistakes if each.id == planted.mistake][planted.case]
            return cls(session, FindError(problem, step, mistake, copy_of(saved.work)), saved)
        except UNUSABLE:
            session.put_away(saved)
            return None

    @classmethod
    def left_with(cls, session: Session, mistake: str) -> "Puzzle | None":
        """Resumes the latest unfinished puzzle in which this mistake is planted, if there is one."""
        for saved in unfinished(session.store):
            if saved.posed.planted and saved.posed.planted.mistake == mistake:
                return cls.resumed(session, saved)
        return None

    def point(self, line: int) -> None:
        self.task.point(line)
        self._save(f"line {line + 1}")

    def correct(self, typed: str) -> None:
        self.task.correct(typed)
        self._save(typed)

    def go_on(self) -> None:
        self.task.go_on()
        self._save()

    def hint(self) -> None:
        self.task.hint()
        self._save()

    def skip(self) -> None:
        if not self.task.corrected:
            self.run.give_up(Outcome(skipped=True, score=0))

    def set_aside(self) -> None:
        if not self.task.corrected:
            self.run.set_aside()

    def _save(self, typed: str = "") -> None:
        self.run.record(typed, outcome=self._outcome if self.task.corrected else None)

    def _outcome(self) -> Outcome:
        score = standing.score(self.task.work)
        return Outcome(finished=True, score=score, avoided=[self.task.mistake.id] if score == 1 else [])
