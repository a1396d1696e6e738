"""Time that moves only when it is told to."""

from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self, time=datetime(2027, 1, 10, 9, tzinfo=UTC)):
        self.time = time
        self.seconds = 0

    def __call__(self):
        return self.time

    def ticks(self):
        return self.seconds

    def advance(self, **amount):
        self.seconds += timedelta(**amount).total_seconds()
        self.time += timedelta(**amount)
