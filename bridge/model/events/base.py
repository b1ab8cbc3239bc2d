"""What every event has."""

from bridge.model.base import Data


class Event(Data, frozen=True, tag_field="type", kw_only=True):
    secret: bool = False
    audience: tuple[str, ...] = ()
    # It is a secret from the GM too, unless the GM is in its audience.
    personal: bool = False
    # It is about another ship that is no enemy, so that ship's bad news is the players' too.
    friendly: bool = False


class ShipEvent(Event, frozen=True):
    """Something that happened to one ship. It is secret while that ship is hidden from the crew."""

    ship: str
