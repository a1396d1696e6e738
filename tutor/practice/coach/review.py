"""A sitting of mixed practice, chosen by the coach."""

from typing import NamedTuple

from tutor import topics
from tutor.engine.diagnosis import exposes
from tutor.practice.coach import standing
from tutor.practice.coach.choosing import Pick, choose
from tutor.practice.coach.find_error import FindError
from tutor.practice.problem import Problem, topic_of
from tutor.practice.session import Session
from tutor.store.records import Progress, Tally

MOST_PROBLEMS, MOST_SECONDS = 14, 20 * 60

_DRAWS = 12  # in search of a problem that suits
_FIND_THE_ERROR = 0.3  # the chance of it, for a skill that is exam-ready


class Result(NamedTuple):
    problem: Problem
    how: str  # the level, or "find the error"
    score: float | None


class Review:
    """After `start` or `advance`, the task in hand is `puzzle` if there is one, and else the session's drill."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.picks = list[Pick]()
        self.results = list[Result]()
        self.puzzle: FindError | None = None
        self.seconds, self.over = 0.0, False
        self.ready_before = ready_skills(session.store.progress())

    @property
    def why(self) -> str:
        return f"Problem {len(self.picks)} of today's review. {self.picks[-1].why}"

    def start(self) -> None:
        for saved in self.session.store.unfinished()[:1]:
            if self.session.resume(saved):
                self.picks.append(Pick(saved.skill, "You left this one unfinished."))
                return
        self._set_next()

    def advance(self) -> None:
        if not self.puzzle:
            self.session.give_up()
        self._take_result()
        self.over = len(self.picks) >= MOST_PROBLEMS or self.seconds >= MOST_SECONDS
        if not self.over:
            self._set_next()

    def stop(self) -> None:
        """An unfinished drill stays saved."""
        self._take_result()
        self.over = True

    def _take_result(self) -> None:
        session, puzzle = self.session, self.puzzle
        self.seconds += session.ticks() - self._set_at if puzzle else session.seconds
        if puzzle and puzzle.corrected:
            self.results.append(Result(puzzle.problem, "find the error", puzzle.score))
        elif not (puzzle or session.drill.step):
            self.results.append(Result(session.drill.problem, session.drill.level, session.drill.score()))

    def _set_next(self) -> None:
        session, progress = self.session, self.session.store.progress()
        pick = choose(progress, session.today, [each for each in self.picks if topic_of(each.skill)])
        problem = problem_against(session, pick.skill, pick.mistake)
        self.puzzle = None
        if standing.is_ready(progress.skills.get(pick.skill)) and session.rng.random() < _FIND_THE_ERROR:
            among = {pick.mistake} if pick.mistake else set(topics.load(pick.skill).teaches)
            self.puzzle = FindError.planted(problem, session.rng, among)
            self._set_at = session.ticks()
        self.picks.append(pick)
        if not self.puzzle:
            session.begin(problem, pick.skill, standing.level_for(progress, problem, untried=progress.opening_level))


def problem_against(session: Session, skill: str, mistake: str) -> Problem:
    """A fresh problem, in which the mistake, if one is given, would change the answer."""
    for _ in range(_DRAWS):
        problem = session.draw(skill)
        if not mistake or exposes(problem.sheet, mistake):
            break
    return problem


def record_puzzle(session: Session, puzzle: FindError) -> None:
    def count(progress: Progress) -> None:
        skill, clean = puzzle.problem.skill, puzzle.score == 1
        gain = Tally(steps=1, first_tries=int(clean), hints=int(puzzle.helped), misses=puzzle.misses, problems=1)
        progress.count(skill, "find-the-error", session.today, gain)
        standing.rate(progress, skill, puzzle.score, session.today, proved=False)
        if clean and (made := progress.mistakes.get(puzzle.mistake.id)) and standing.is_live(made):
            made.avoided_on = sorted({*made.avoided_on, session.today})

    session.store.save(count)


def ready_skills(progress: Progress) -> set[str]:
    return {skill for skill, record in progress.skills.items() if standing.is_ready(record)}
