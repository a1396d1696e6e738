import pytest

from tutor.ui import pictures


@pytest.fixture(autouse=True)
def dark_palette():
    pictures.use_palette("dark")
    yield
    pictures.use_palette("dark")
