"""Several consoles on one campaign, each of which hears the others after every key."""

import asyncio
import os

from bridge import content
from bridge.bus import Bus
from bridge.ui import remote
from bridge.ui.settings import load_settings
from tests.ui.player import Player

CAPTAIN, HELM, GUNNER, SCIENTIST, DOCTOR = "Imre Dask", "Suvi Okoro", "Teor Vashti", "Anwe Sorrel", "Keth Maru"


class Guest(Player):
    def __init__(self, table, seat, size):
        self._table = table
        port = table.bus.connect(seat, is_local=False)
        super().__init__(size=size, shell=asyncio.run(remote.seat(port, load_settings(), os.environ)))

    def press(self, *keys):
        for key in keys:
            super().press(key)
            self._table.spread()
        return self.text

    def click_at(self, x, y):
        super().click_at(x, y)
        self._table.spread()
        return self.text


class Table:
    def __init__(self, folder, rules, *orders, size=(120, 36)):
        path = folder / f"table-{rules}.bridge"
        Bus.create(path, content.opening(rules, "console"))
        self.bus, self.guests, self._size = Bus.open(path), [], size
        self._port, self._heard = self.bus.connect("gm"), 0
        self.do("set table referee gm", "set table threat 0", *orders)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for guest in self.guests:
            guest.leave()
        self.bus.close()

    @property
    def state(self):
        return self.bus.campaign.state

    @property
    def events(self):
        return [entry.event for entry in self._port.whole_log()]

    def last(self, kind):
        return [event for event in self.events if isinstance(event, kind)][-1]

    def seats(self, *names):
        self.guests += [Guest(self, name, self._size) for name in names]
        for guest in self.guests:
            guest.look()
        return self.guests[-len(names) :]

    def do(self, *orders):
        for order in orders:
            self._port.run(order)
        self.spread()

    def spread(self):
        if self._heard != (latest := self.bus.campaign.store.cursor.seq):
            self._heard = latest
            for guest in self.guests:
                guest.hear()
