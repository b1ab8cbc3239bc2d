"""The events of a GM's table. Where an event has a `note`, that is its sentence in the log."""

from bridge.model.battles import PreparedBattle
from bridge.model.commands import Alert
from bridge.model.creation import Draft
from bridge.model.dice import Term
from bridge.model.events.base import Event
from bridge.model.scene import Poll, Request, Scene
from bridge.model.sheets import Officer, Ship
from bridge.model.vessel import Vessel


class SceneChanged(Event, frozen=True, tag="scene-changed"):
    scene: Scene
    note: str = ""


class SceneOpened(Event, frozen=True, tag="scene-opened"):
    title: str
    text: str


class WingsChanged(Event, frozen=True, tag="wings-changed"):
    title: str
    scene: Scene | None
    note: str = ""


class DirectivesChanged(Event, frozen=True, tag="directives-changed"):
    directives: tuple[str, ...]
    note: str


class SupportMoved(Event, frozen=True, tag="support-moved"):
    """A supporting character joins the officers, for that `price` in Crew Support, or leaves them."""

    person: Officer
    is_present: bool
    price: int = 0
    note: str = ""


class BattlePrepared(Event, frozen=True, tag="battle-prepared"):
    title: str
    battle: PreparedBattle | None
    note: str = ""


class AlertChanged(Event, frozen=True, tag="alert-changed"):
    alert: Alert


class Wounded(Event, frozen=True, tag="wounded"):
    """`person` is the officer or NPC afterwards. `terms` add up to the harm."""

    person: Officer
    note: str
    terms: tuple[Term, ...] = ()


class VesselRevised(Event, frozen=True, tag="vessel-revised"):
    """The GM put another ship in the fight, or changed one."""

    vessel: Vessel
    note: str = ""


class Filed(Event, frozen=True, tag="filed"):
    """A ship goes on file or, with no sheet, comes off it."""

    name: str
    ship: Ship | None
    note: str = ""


class Posted(Event, frozen=True, tag="posted"):
    """The sheets as a forum post showed them, so that the next can mark what has changed."""

    officers: tuple[Officer, ...]
    vessel: Vessel
    text: str = ""


class PollChanged(Event, frozen=True, tag="poll-changed"):
    """If the poll has ended with an option that is carried out, `chosen` is its place."""

    poll: Poll | None
    note: str = ""
    chosen: int | None = None


class RequestChanged(Event, frozen=True, tag="request-changed"):
    number: int
    request: Request | None
    note: str = ""


class Trusted(Event, frozen=True, tag="trusted"):
    """A player did unasked what needs consent at a table without the rule `trust`."""

    who: str


class DraftChanged(Event, frozen=True, tag="draft-changed"):
    owner: str
    draft: Draft | None
    note: str = ""
