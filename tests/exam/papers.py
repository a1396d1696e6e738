"""Papers that several tests read. Each is set only once, so a test must not change it."""

from functools import cache

from tests.support.exams import paper_for


@cache
def standard_paper(seed):
    return paper_for(seed)
