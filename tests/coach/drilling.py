"""Works the session's drill to its end."""

from tests.support.learners import right


def finish(session, *, hinted=0, missed=0):
    """Takes a hint on the first `hinted` steps, and misses the first `missed`. Returns the skill's record."""
    while step := session.drill.step:
        if session.drill.level == "example":
            session.go_on()
            continue
        if missed > 0:
            session.submit("98765")
        if hinted > 0:
            session.hint()
        hinted, missed = hinted - 1, missed - 1
        if step in session.drill.pending:
            session.submit(right(session.drill.sheet, step))
    return session.store.progress().skills[session.drill.problem.skill]
