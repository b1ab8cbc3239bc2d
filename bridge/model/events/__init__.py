"""Facts, in the past tense.

An event carries its outcome, so replay never rolls a die or consults a rule. The tags and field names are the stored
format: change one only with a migration. `secret` marks an event that only the GM may see, and the officers named in
its `audience`.
"""

# ruff: noqa: F403
from bridge.model.events.base import Event as Event
from bridge.model.events.base import ShipEvent as ShipEvent
from bridge.model.events.campaign import *
from bridge.model.events.encounter import *
from bridge.model.events.rolls import *
from bridge.model.events.scene import *
from bridge.model.events.ships import *
from bridge.model.events.voyage import *


def event_types() -> tuple[type[Event], ...]:
    return tuple(kind for kind in (*Event.__subclasses__(), *ShipEvent.__subclasses__()) if kind is not ShipEvent)
