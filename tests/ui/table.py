"""Several consoles on one campaign, each of which has heard the others whenever it is read or played."""

import asyncio
from contextlib import ExitStack, closing

import pytest

from bridge.bus import Bus
from bridge.ui.config.settings import Settings
from bridge.ui.state.seat import Seat
from bridge.ui.state.session import Session
from tests.ui.player import Player

CAPTAIN, HELM, GUNNER, SCIENTIST, DOCTOR = "Imre Dask", "Suvi Okoro", "Teor Vashti", "Anwe Sorrel", "Keth Maru"


def seat_at(bus, name):
    seat = Seat(Settings(), {"COLORTERM": "truecolor"}, is_local=False)
    seat.sit(Session(bus.connect(name, is_local=False)))
    return seat


class Guest(Player):
    def __init__(self, table, loop, name, size):
        self._table, self._heard = table, None
        super().__init__(loop, size=size, taken=seat_at(table.bus, name))

    @property
    def text(self):
        self._catch_up()
        return self._text

    @text.setter
    def text(self, text):
        self._text = text

    @property
    def dialogs(self):
        self._catch_up()
        return self.app.dialogs

    @property
    def station(self):
        self._catch_up()
        return self.app.station

    def press(self, *keys):
        self._catch_up()
        return super().press(*keys)

    def _catch_up(self):
        if self._heard != (latest := self._table.bus.campaign.store.cursor.seq):
            self._heard = latest
            self.hear()


class Table:
    def __init__(self, stack, loop, path, size):
        self.bus, self._stack, self._loop, self._size = stack.enter_context(Bus.open(path)), stack, loop, size
        self._port = self.bus.connect("gm")

    @property
    def state(self):
        return self.bus.campaign.state

    @property
    def events(self):
        return [entry.event for entry in self._port.whole_log()]

    def last(self, kind):
        return [event for event in self.events if isinstance(event, kind)][-1]

    def seats(self, *names):
        guests = [Guest(self, self._loop, name, self._size) for name in names]
        for guest in guests:
            self._stack.callback(guest.leave)
        return guests

    def do(self, *orders):
        for order in orders:
            self._port.run(order)


@pytest.fixture
def gather(campaign):
    """Opens a table that a GM referees."""
    with closing(asyncio.new_event_loop()) as loop, ExitStack() as stack:

        def open_table(rules, *orders, size=(120, 36)):
            no_threat = [] if rules == "d10" else ["set table threat 0"]
            path = campaign("", rules, ["set table referee gm", *no_threat, *orders])
            return Table(stack, loop, path, size)

        yield open_table
