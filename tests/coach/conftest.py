import pytest


@pytest.fixture(autouse=True)
def no_syncing(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)  # thousands of saves
