"""A campaign's file, opened afresh each time."""

from contextlib import closing

from bridge.bus import Bus
from bridge.campaign.store import Store


def run(path, *lines, seat="gm"):
    """The events of those orders."""
    with Bus.open(path) as bus:
        port = bus.connect(seat)
        return [entry.event for line in lines for entry in port.run(line).entries]


def state_of(path):
    with closing(Store.open(path)) as store:
        return store.state


def records_of(path):
    with closing(Store.open(path)) as store:
        store.verify()
        return list(store.records())
