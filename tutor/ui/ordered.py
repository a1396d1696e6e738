"""Keeps input in order when it arrives in a burst, as it does over SSH.

Textual gives each widget a queue of its own, so a key can overtake the one before it, or reach a screen that has gone.
Here each key, paste or click is held back until the one before it has had all its effects.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

_CALM_ROUNDS = 2  # in which the focus has not moved; the second is for whatever the first set off
_PATIENCE = 3  # seconds; no wait may stop the input for good


class OrderedApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._input = asyncio.Queue[events.Event]()
        self._clicked_keys: list[events.Key] = []

    def on_ready(self) -> None:
        self.run_worker(self._deliver_input(), group="input")

    async def on_event(self, event: events.Event) -> None:
        is_input = isinstance(event, events.Key | events.Paste | events.MouseEvent) and not event.is_forwarded
        if is_input:
            self._input.put_nowait(event)
        else:
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """Takes a click on a key, as in the footer. The key goes before any input that came after the click."""
        self._clicked_keys.append(events.Key(key, None))
        self.call_in_turn(lambda: None)  # in case no input is being delivered now

    def call_in_turn(self, callback: Callable[[], None]) -> None:
        """Calls back between two inputs, and never part-way through one."""
        self._input.put_nowait(events.Callback(callback))

    async def wait_for_input(self) -> None:
        """Waits until all input that has arrived has had its effects."""
        await self._input.join()

    def takes(self, event: events.Event) -> bool:
        """Called just before each event is delivered. Returns False to drop it."""
        return True

    def after_input(self) -> None:
        """Called after each burst."""

    async def _deliver_input(self) -> None:
        await self._settle()
        await self._wait_for_a_paint()  # so that the screen is not blank while early keys are dealt with
        while True:
            event = await self._input.get()
            if self._is_followed_at_once(event):
                event = await self._deliver_unpainted(event)
            await self._deliver(event)
            self.after_input()
            self._input.task_done()

    def _is_followed_at_once(self, event: events.Event) -> bool:
        return not (self._input.empty() or isinstance(event, events.MouseEvent))

    async def _deliver_unpainted(self, event: events.Event) -> events.Event:
        """Deliver a burst of keys with no painting between them. Returns the event that ends it, undelivered."""
        with self.batch_update():
            while self._is_followed_at_once(event):
                await self._deliver(event)
                self._input.task_done()
                event = self._input.get_nowait()
        self.screen.check_idle()  # or the paint that was held back never comes
        if isinstance(event, events.MouseEvent):  # it is aimed at the screen that the keys led to
            await self._wait_for_a_paint()
        return event

    async def _deliver(self, event: events.Event) -> None:
        if isinstance(event, events.Callback) or self.takes(event):
            await super().on_event(event)
            await self._settle(self._widget_under(event))
        while self._clicked_keys:
            await self._deliver(self._clicked_keys.pop(0))

    async def _wait_for_a_paint(self) -> None:
        with suppress(TimeoutError):  # the screen may have closed
            await asyncio.wait_for(self.screen.wait_for_refresh(), _PATIENCE)

    def _widget_under(self, event: events.Event) -> MessagePump | None:
        if not isinstance(event, events.MouseEvent):
            return None
        return next((widget for widget, _ in self.screen.get_widgets_at(event.screen_x, event.screen_y)), None)

    async def _settle(self, clicked: MessagePump | None = None) -> None:
        """Follow the event up to the app, and then follow whatever it set off."""
        if clicked:
            await _drained(clicked)
        calm = 0
        while calm < _CALM_ROUNDS:
            start = self.focused or self.screen
            for node in start.ancestors_with_self:
                await _drained(node)
            calm = calm + 1 if start is (self.focused or self.screen) else 0


async def _drained(node: MessagePump) -> None:
    """Waits until the node has handled what is in its queue now, or has closed."""
    handled = asyncio.get_running_loop().create_future()
    # Textual inspects each callback, which for a built-in method takes a millisecond. Hence the lambda.
    if node.is_attached and node.call_later(lambda: handled.set_result(None)):
        its_end = [] if isinstance(node, App) else [node.task]  # a widget that closes drops its queue
        await asyncio.wait([handled, *its_end], timeout=_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
