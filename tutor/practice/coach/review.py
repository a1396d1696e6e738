"""A sitting of mixed practice, chosen by the coach."""

from typing import NamedTuple

from tutor import topics
from tutor.engine.suspects import exposes
from tutor.practice.coach import standing
from tutor.practice.coach.choosing import Pick, choose
from tutor.practice.coach.find_error import FindError
from tutor.practice.problem import Problem, first_of_a_skill
from tutor.practice.session import Session
from tutor.store.records import Progress, ReviewRecord, Tally

MOST_PROBLEMS, MOST_SECONDS = 14, 20 * 60

_DRAWS = 12  # in search of a problem that suits
_FIND_THE_ERROR = 0.3  # the chance of it, for a skill that is exam-ready


class Result(NamedTuple):
    problem: Problem
    score: float | None  # None where it was only watched


class Review:
    """A round, which goes on from where today's was left.

    After `start` or `advance`, the task in hand is `puzzle` if there is one, and else the session's drill.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.picks: list[Pick] = []
        self.results: list[Result] = []
        self.puzzle: FindError | None = None
        self.seconds, self.over = 0.0, False
        progress = session.store.progress()
        self.ready_before = ready_skills(progress)
        self._round = progress.review_on(session.today)

    @property
    def why(self) -> str:
        return self.picks[-1].why

    @property
    def place(self) -> str:
        number = self._round.problems + 1
        return f"{number} of {max(number, MOST_PROBLEMS)}"

    def start(self) -> None:
        saved = first_of_a_skill(self.session.store.unfinished())
        if saved and self.session.resume(saved):
            self.picks.append(Pick(saved.skill, "You left this one unfinished."))
        else:
            self._set_next()

    def advance(self) -> None:
        if not self.puzzle:
            self.session.give_up()
        self._take_result(passed_over=True)
        if not self.over:
            self._set_next()

    def stop(self) -> None:
        if not self.puzzle:
            self.session.set_aside()
        self._take_result(passed_over=False)
        self.over = True

    def _take_result(self, *, passed_over: bool) -> None:
        session, puzzle, round = self.session, self.puzzle, self._round
        if puzzle:
            result = Result(puzzle.problem, puzzle.score) if puzzle.corrected else None
            seconds = session.ticks() - self._set_at
        else:
            result = None if session.drill.step else Result(session.drill.problem, session.drill.score())
            seconds = session.seconds
        if not (result or passed_over):
            return  # it is counted when it is taken up again
        self.results += [result] if result else []
        self.seconds += seconds
        round.problems += 1
        round.seconds += seconds
        awaits_a_try = result and result.score is None and round.problems <= MOST_PROBLEMS
        self.over = (round.problems >= MOST_PROBLEMS or round.seconds >= MOST_SECONDS) and not awaits_a_try
        if self.over:
            self._round = ReviewRecord(round.day, round.rounds + 1)
        session.store.save(lambda progress: setattr(progress, "review", self._round))

    def _set_next(self) -> None:
        session, progress = self.session, self.session.store.progress()
        pick = choose(progress, session.today, self.picks)
        problem = problem_against(session, pick.skill, pick.mistake)
        self.picks.append(pick)
        self.puzzle, self._set_at = None, session.ticks()
        if standing.is_ready(progress.skills.get(pick.skill)) and session.rng.random() < _FIND_THE_ERROR:
            among = {pick.mistake} if pick.mistake else set(topics.load(pick.skill).teaches)
            self.puzzle = FindError.planted(problem, session.rng, among)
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
