import os

import pytest

from tests.support.exams import paper_for
from tutor.commands.parallel import in_parallel
from tutor.errors import InputError
from tutor.practice.exam.setter import Plan

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")  # other tests leave threads


def test_another_process_does_the_work_while_this_one_does_something_else():
    others = []
    assert in_parallel(os.getpid, lambda: others.append(os.getpid())) != os.getpid()
    assert others == [os.getpid()]


def test_a_seed_gives_the_same_paper_in_another_process():
    paper = in_parallel(lambda: paper_for(3), lambda: None)
    assert paper.questions == paper_for(3).questions


def test_an_error_is_raised_here():
    with pytest.raises(InputError, match="expected 1 to 65"):
        in_parallel(Plan(questions=0).checked, lambda: None)


def test_the_work_is_done_here_if_no_process_can_be_made(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    assert in_parallel(os.getpid, lambda: None) == os.getpid()
