"""Shares the processor between training and keys, and keeps the frames within what a slow link can carry."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Mapping
from time import perf_counter

from tutor.lab.bench import Bench
from tutor.ui.widgets.live import LiveLines

_SLICE = 0.008  # seconds of training at a time
_TURNS = 12  # of the event loop between slices, since a key passes through many queues before it acts
_WATCHED_REST = 0.02  # a watched run has little to do
_AFTER_A_KEY = 0.035  # in which nothing is trained, so that the key's effect is painted first
_FRAMES_A_SECOND, _FRAMES_AT_FULL_SPEED = 10, 4
_SHARE_FOR_DRAWING = 0.1  # of the time at full speed, so that a slow machine drops frames and not epochs
_BYTES_A_SECOND = 14_000  # a 256 kbit/s link carries 32,000
_BYTES_AT_ONCE = 5_000  # a larger frame is sent in pieces, so no second has much more than the two together


class Pacer:
    def __init__(self, bench: Bench, shares: Mapping[LiveLines, float], tick: Callable[[], None]) -> None:
        """Each pane that is in view gets its share of the bytes. `tick` redraws what costs next to nothing."""
        self._bench, self._shares, self._tick = bench, shares, tick
        self._due: dict[LiveLines, float] = defaultdict(float)  # when each pane has paid for its last frame
        self._link_is_free = self._next_tick = self._held_until = 0.0

    def give_way(self) -> None:
        self._held_until = perf_counter() + _AFTER_A_KEY

    async def train(self) -> None:
        """Trains until the run pauses or ends."""
        bench = self._bench
        self._drop_the_frames()
        while bench.is_running:
            if (held := self._held_until - perf_counter()) > 0:
                await asyncio.sleep(held)
                continue
            bench.work(_SLICE)
            if bench.is_running:
                self._draw_what_is_due()
            for _ in range(_TURNS if bench.full_speed else 1):
                await asyncio.sleep(0 if bench.full_speed else _WATCHED_REST)

    async def show_the_last_frames(self) -> None:
        self._drop_the_frames()
        for pane in self._shares:
            has_begun = False
            while pane.is_in_mid_frame or not has_begun:
                await asyncio.sleep(self._link_is_free - perf_counter())
                self._send_a_piece_of(pane)
                has_begun = True

    def _drop_the_frames(self) -> None:
        for pane in self._shares:
            pane.drop_the_frame()

    def _draw_what_is_due(self) -> None:
        """Draws one pane at most, so that a key never waits for them all."""
        now = perf_counter()
        gap = 1 / (_FRAMES_AT_FULL_SPEED if self._bench.full_speed else _FRAMES_A_SECOND)
        if now >= self._next_tick:
            self._tick()
            self._next_tick = now + gap
        in_view = [pane for pane in self._shares if pane.is_on_screen]
        if now < self._link_is_free or not in_view:
            return
        unfinished = [pane for pane in in_view if pane.is_in_mid_frame]
        pane = min(unfinished or in_view, key=self._due.__getitem__)
        if not unfinished and now < self._due[pane]:
            return
        on_the_link = self._send_a_piece_of(pane)
        drawing = (perf_counter() - now) / _SHARE_FOR_DRAWING if self._bench.full_speed else 0
        share = self._shares[pane] / sum(self._shares[each] for each in in_view)
        wait = max(on_the_link, drawing) / share
        self._due[pane] = self._due[pane] + wait if unfinished else now + max(wait, gap)

    def _send_a_piece_of(self, pane: LiveLines) -> float:
        """Gives the seconds for which that takes up the link."""
        seconds = pane.show_more(_BYTES_AT_ONCE) / _BYTES_A_SECOND
        self._link_is_free = perf_counter() + seconds
        return seconds
