import pytest

from tests.store.recording import study
from tutor.store.folder import Store


@pytest.fixture
def store(home, clock):
    """An open store with 3 seconds saved. Its snapshot covers only the first of them."""
    store = Store(home, clock)
    store.record(study(1))
    store.record(study(2))
    return store
