"""Shares the processor between training and keys, and keeps the frames within what a slow link can carry."""

import asyncio
from collections.abc import Callable
from time import perf_counter

from tutor.lab.bench import Bench

_SLICE, _REST = 0.008, 0.0005  # seconds of training, and then for everything else
_WATCHED_REST = 0.03  # a watched run has little to do
_AFTER_A_KEY = 0.035  # in which nothing is trained, so that the key's effect is painted first
_FRAMES_A_SECOND = 8
_BYTES_A_SECOND = 17_000  # a 256 kbit/s link carries 32,000, so it keeps up even when a frame is large


class Pacer:
    def __init__(self, bench: Bench, show_frame: Callable[[], int]) -> None:
        """`show_frame` gives the bytes that the frame costs."""
        self._bench, self._show_frame = bench, show_frame
        self._next_frame = self._held_until = 0.0

    def give_way(self) -> None:
        self._held_until = perf_counter() + _AFTER_A_KEY

    async def run(self) -> None:
        """Until the run pauses or ends. Its last frame waits for its turn, as the others do."""
        bench = self._bench
        while bench.is_running:
            if (held := self._held_until - perf_counter()) > 0:
                await asyncio.sleep(held)
                continue
            bench.work(_SLICE)
            if bench.is_running and perf_counter() >= self._next_frame:
                cost = self._show_frame()
                self._next_frame = perf_counter() + max(1 / _FRAMES_A_SECOND, cost / _BYTES_A_SECOND)
            await asyncio.sleep(_REST if bench.full_speed else _WATCHED_REST)
        await asyncio.sleep(self._next_frame - perf_counter())
