import gc
import json
import os
from collections import Counter
from inspect import iscoroutinefunction
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from tests.support.clock import Clock
from tutor.cli import main
from tutor.practice.session import Session
from tutor.store.folder import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # at Python's usual threshold, a sixth of a screen test's time goes on collecting

ONE_IN = 12


def pytest_collection_modifyitems(config, items):
    """A test that draws screens is slow, so an ordinary run tries only its first case and every twelfth after that.

    With NN_TUTOR_TESTS=all in the environment, as in CI, or with tests chosen by -k, no case is left out.
    """
    if os.environ.get("NN_TUTOR_TESTS") == "all" or config.option.keyword:
        return
    cases, chosen, left_out = Counter(), [], []
    for item in items:
        draws_screens = iscoroutinefunction(item.function) or item.get_closest_marker("draws_screens")
        if draws_screens and cases[item.function] % ONE_IN:
            left_out.append(item)
        else:
            chosen.append(item)
        cases[item.function] += 1
    config.hook.pytest_deselected(items=left_out)
    items[:] = chosen


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("NN_TUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NN_TUTOR_ASCII", "")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def new_session(home, clock):
    return lambda: Session(Store(home, clock), Random(0), clock.ticks)


@pytest.fixture
def session(new_session):
    return new_session()


@pytest.fixture
def cli(capsys):
    """Runs a command; gives its status, its output (parsed, with --json) and its errors."""

    def run(*words):
        status = main([str(word) if isinstance(word, Path | int) else word for word in words])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out and "--json" in words else out, err

    return run
