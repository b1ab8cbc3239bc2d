"""One command being decided: the events so far, and the state that they lead to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.folds import evolve
from bridge.model.offers import Cost
from bridge.model.state import State
from bridge.model.vessel import Effect, Vessel
from bridge.model.voyage import Almanac
from bridge.rules import chance

if TYPE_CHECKING:
    from bridge.rules.interface import RuleSet

# Gives the faces of so many dice with so many sides.
Draw = Callable[[int, int], list[int]]
# All else about an unidentified ship would give its figures away.
_PLAIN_TO_SEE = (ev.OrderGiven, ev.ShipMoved, ev.StatusChanged, ev.EffectGained, ev.EffectLost, ev.Identified)
# Gives the voyage's content for a rule set. It is called only if a command needs that.
LoadAlmanac = Callable[[str], Almanac]
CREW_RANGES = {"morale": (-2, 2), "health": (-3, 0)}


def no_almanac(rules: str) -> Almanac:
    return Almanac()


def _unseen(vessel: Vessel, event: ev.Event) -> bool:
    return vessel.hidden or (vessel.unknown and not isinstance(event, _PLAIN_TO_SEE))


def _in_private(event: ev.Event, audience: tuple[str, ...]) -> ev.Event:
    if isinstance(event, ev.PoolChanged):
        return replace(event, why="", by="")
    if isinstance(event, ev.Rolled | ev.EffortRolled):
        event = replace(event, private=True)
    return event if event.secret else replace(event, secret=True, audience=audience)


class Play:
    """The rules change the state only through `emit`. `faces` and `challenge` hold real dice until a roll uses them."""

    def __init__(self, state: State, seat: str, rules: "RuleSet", load_almanac: LoadAlmanac = no_almanac) -> None:
        self._load_almanac = load_almanac
        self.seat = seat
        self.state = state
        self.rules = rules
        self.events: list[ev.Event] = []
        self.faces: tuple[int, ...] = ()
        self.challenge: tuple[int, ...] = ()
        # The Value or Directive that any Determination is spent on, if one was named.
        self.value = ""
        # The seats that people have taken, where that is known.
        self.present: tuple[str, ...] = ()
        self._audience: tuple[str, ...] | None = None

    @property
    def almanac(self) -> Almanac:
        return self._load_almanac(self.state.rules)

    @property
    def is_private(self) -> bool:
        return self._audience is not None

    @property
    def last_roll(self) -> int:
        return self.state.private_rolls if self.is_private else self.state.rolls

    @property
    def seed(self) -> str:
        """A private roll must not fall as the public one of the same number does."""
        return f"{self.state.seed}\nprivate" if self.is_private else self.state.seed

    def emit(self, event: ev.Event) -> None:
        """Records an event, and keeps it from the crew if it is about something that they cannot see."""
        if isinstance(event, ev.ShipEvent) and not isinstance(event, ev.ContactChanged):
            vessel = self.state.vessels.get(event.ship)
            if vessel and vessel.side != "crew" and _unseen(vessel, event):
                event = replace(event, secret=True)
            elif vessel and vessel.side != "enemy" and event.ship != self.state.ship:
                event = replace(event, friendly=True)
        if self._audience is not None:
            event = _in_private(event, self._audience)
        self.events.append(event)
        self.state = evolve(self.state, event)

    @contextmanager
    def privately(self, audience: tuple[str, ...] | None) -> Iterator[None]:
        """Inside this block, only the GM and the audience see events, except for changes to the pools.

        If the audience is None, everyone sees them.
        """
        before = self._audience
        self._audience = None if audience is None else tuple(map(self.state.badge, dict.fromkeys(audience)))
        try:
            yield
        finally:
            self._audience = before

    def leave_encounter(self) -> None:
        """Clears away an encounter that has ended, if there is one."""
        if self.state.encounter:
            self.emit(ev.EncounterLeft())

    def check_faces_used(self) -> None:
        if self.faces:
            raise Refusal("No dice are rolled at this step, so it takes no faces.")

    def effort_draw(self, *purpose: object, after: int) -> tuple[Draw, bool]:
        """The effort dice of the roll numbered `after`, and whether they are real ones."""
        typed, self.challenge = self.challenge, ()

        def real(count: int, sides: int) -> list[int]:
            chance.check_faces(typed, sides, count)
            return list(typed)

        return (real, True) if typed else (self.draw(*purpose, after=after), False)

    def draw(self, *purpose: object, after: int = 0) -> Draw:
        """Dice that are keyed to the latest numbered roll. `purpose` must differ from that of any other such draw."""
        seed, number = self.seed, after or self.last_roll
        return lambda count, sides: [chance.face(seed, sides, number, purpose, place) for place in range(count)]

    def shift(self, ship: str, level: str, change: int, why: str = "") -> None:
        """Moves one of a ship's gauges, or her resolve, survivors or turns, never below 0."""
        vessel = self.state.vessels[ship]
        now: int = vessel.gauges[level] if level in vessel.gauges else getattr(vessel, level)
        if (to := max(0, now + change)) != now:
            self.emit(ev.LevelChanged(ship, level, to - now, to, why))

    def drain(self, ship: str, cost: Cost, why: str = "") -> None:
        """Pays the parts of a cost that come off a ship's gauges."""
        for key, amount in cost.items():
            if key in self.state.vessels[ship].gauges:
                self.shift(ship, key, -amount, why)

    def change_pool(self, pool: str, change: int, why: str, limited: bool = False) -> None:
        """Moves one of the rule set's pools, or the supplies or the training pool, within its limits."""
        if not change:
            return
        gauge = self.rules.pools.gauges.get(pool)
        now: int = self.state.pool(pool) if gauge else getattr(self.state, pool)
        to = max(0, min(now + change, gauge.most) if gauge and gauge.most else now + change)
        if to != now:
            self.emit(
                ev.PoolChanged(pool, to - now, to, why, limited, self.seat if self.seat in self.state.officers else "")
            )

    def shift_crew(self, ship: str, field: Literal["morale", "health"], change: int, why: str) -> None:
        low, high = CREW_RANGES[field]
        now: int = getattr(self.state.vessels[ship].crew, field)
        to = max(low, min(high, now + change))
        if to != now:
            self.emit(ev.CrewChanged(ship, field, to - now, to, why))

    def gain(self, ship: str, kind: str, amount: int = 1, source: str = "", rounds: int = 0) -> None:
        """Puts an effect on a ship. With `rounds`, it lapses once that many rounds have ended."""
        effect = Effect(amount, source, self.state.battle.round + rounds - 1 if rounds else 0)
        if self.state.vessels[ship].effects.get(kind) != effect:
            self.emit(ev.EffectGained(ship, kind, effect))

    def lose(self, ship: str, *kinds: str) -> None:
        for kind in kinds:
            if kind in self.state.vessels[ship].effects:
                self.emit(ev.EffectLost(ship, kind))
