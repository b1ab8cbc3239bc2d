"""How a rule set hurts ships."""

from collections.abc import Mapping

from msgspec import Struct

from bridge.model import events as ev
from bridge.model.dice import Die, Setup, Term
from bridge.model.house import HouseRules
from bridge.model.offers import Forecast, SystemReport
from bridge.model.roll import Roll
from bridge.model.scenario import ExtendedTask, Status
from bridge.model.sheets import SYSTEMS, System
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.interface.orders import Attempt
from bridge.rules.play import Draw, Play

# Enough piercing to pass through any shielding.
UNRESISTED = 99
# More breaches than any hit causes.
NEVER = 99
CORE_TASK = "Warp core"


class Hit(Struct, frozen=True):
    """Damage on its way. `terms` add up to it.

    `halves` are further hits on other systems, and `bystanders` the ships in the zone that it also strikes. The rest
    is for the rule set's own use.
    """

    terms: tuple[Term, ...]
    pierce: int = 0
    halves: "tuple[Hit, ...]" = ()
    bystanders: int = 0
    effects: int = 0
    qualities: Mapping[str, int] = {}
    spent: tuple[str, ...] = ()

    @property
    def damage(self) -> int:
        return sum([amount for _, amount in self.terms])


class Harm(Struct, frozen=True):
    """What a hit does to one ship.

    `losses` come off her gauges, and `breaches` gives the reason for each. `out` is her fate if it ends her fight.
    """

    resisted: int
    damage: int
    losses: Mapping[str, int]
    breaches: tuple[str, ...] = ()
    out: Status | None = None


class Damage:
    # Whether a hit can, rarely, do more than the most that `bounds` gives.
    is_open_ended = False

    def under(self, house: HouseRules) -> "Damage":
        """These damage rules, as a table's house rules alter them."""
        return self

    def hit(self, attempt: Attempt, roll: Roll) -> Hit:
        """The damage that a passed attack sends at its target, before her defences."""
        raise NotImplementedError

    def harm(self, target: Vessel, hit: Hit) -> Harm:
        """What the hit would do to the target. It changes nothing."""
        raise NotImplementedError

    def forecast(self, attempt: Attempt, setup: Setup) -> Forecast:
        raise NotImplementedError

    def bounds(self, attempt: Attempt, setup: Setup) -> tuple[int, int]:
        """The least and the most damage of a hit, with the suggested spends."""
        usual = round(self.forecast(attempt, setup).damage)
        return usual, usual

    def chance_to_stop(self, attempt: Attempt, setup: Setup) -> float:
        """The chance that an attack hits and puts its target out of the fight, with the best spends."""
        return 0.0

    def chance_to_destroy(self, attempt: Attempt, setup: Setup) -> float:
        """The chance that an attack hits and destroys its target outright, with nothing spent."""
        return 0.0

    def breaches_left(self, state: State, vessel: Vessel) -> tuple[int, ...]:
        """For each system, the breaches there that would put her out of the fight."""
        return (NEVER,) * len(SYSTEMS)

    def integrity(self, vessel: Vessel) -> float:
        """How much of the ship is left, from 1 when whole to 0 when out of the fight. Shields do not count."""
        raise NotImplementedError

    def endurance(self, vessel: Vessel) -> float:
        """Roughly the damage that would put her out of the fight, shields aside."""
        return 10 * self.integrity(vessel)

    def soaks(self, vessel: Vessel) -> int:
        """The most damage that her gauges can take."""
        return vessel.shields_up

    def collision(self, vessel: Vessel, draw: Draw) -> tuple[tuple[Die, ...], Hit]:
        """What a ship suffers for ramming this one, with any dice that were rolled for it."""
        return (), Hit(())

    def recoil(self, attempt: Attempt) -> tuple[Term, ...]:
        """The damage that the rammer's own speed adds to what she suffers in the collision."""
        return ()

    def explosion(self, vessel: Vessel, draw: Draw) -> tuple[tuple[Die, ...], Hit]:
        """What the explosion of this ship's core does to ships that are Close, with any dice rolled for it."""
        return (), Hit(())

    def linger(self, play: Play, ship: str, hit: Hit, harm: Harm, source: str) -> None:
        """What else a hit does to a ship that is still in the fight."""

    def breach(self, play: Play, ship: str, system: System, *reasons: str) -> None:
        """Applies the breaches of one hit, one for each reason."""
        for why in reasons:
            play.emit(ev.Breached(ship, system, why, jolts=False))

    def report(self, vessel: Vessel, system: System) -> SystemReport:
        return SystemReport(system, vessel.breaches.get(system, 0), 1, "sound", "")

    def limits(self, vessel: Vessel) -> dict[str, int]:
        """The gauges whose maximum her damage has lowered, and to what."""
        return {}

    def can_warp(self, vessel: Vessel) -> bool:
        return self.report(vessel, "engines").state not in ("disabled", "destroyed")

    def core_task(self, vessel: Vessel) -> ExtendedTask:
        return ExtendedTask(CORE_TASK, "engineering", work=8, magnitude=3, resistance=2, difficulty=3)

    def core_dice(self, vessel: Vessel, draw: Draw) -> tuple[Die, ...]:
        """The dice of a core breach, as a round ends. Any critical one destroys the ship."""
        return ()
