"""Turns a second-edition order into its task and its cost, and keeps track of what lasts from turn to turn."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.dice import Roller, Setup, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.sheets import Officer
from bridge.model.state import ExtraTask, State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.circumstances import is_next_turn_at
from bridge.rules.encounter.space import place_name
from bridge.rules.encounter.turns import holder
from bridge.rules.interface.dice import Spend
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind
from bridge.rules.play import Play
from bridge.rules.sheets import speciality_for
from bridge.rulesets.d20.dice import SHIP
from bridge.rulesets.d20.orders import TaskOrders, TaskRow
from bridge.rulesets.d20.sheets import crew_roller
from bridge.rulesets.d20.task import Task
from bridge.rulesets.mishaps import MISHAPS
from bridge.rulesets.second_edition import spends, systems, tracks
from bridge.rulesets.second_edition.pools import added
from bridge.rulesets.second_edition.sheets import RESERVE_POWER, rating
from bridge.rulesets.second_edition.stations import command, engineering, helm, science, tactical
from bridge.rulesets.second_edition.tasks import DICE, OPPOSED

ROWS = (*command.ROWS, *helm.ROWS, *tactical.ROWS, *science.ROWS, *engineering.ROWS, *command.GENERAL_ROWS)
TORPEDO_DIFFICULTY = 3
SALVO_THREAT = 3
REVEALED = 2
_EFFECTS = (
    *systems.EFFECTS,
    EffectKind("slowed", "slowed", False, "{ship} is slowed, and cannot keep the initiative in this round."),
    EffectKind("revealed", "revealed"),
    EffectKind("assisting", "captain assisting", True),
)
# The circumstances of the other games that this one counts in its own way.
_REPLACED = ("target evading", "attack pattern", "aimed", "cloak", "advantage", "range")


def _seated(state: State, vessel: Vessel, effect: str, kind: OrderKind) -> str:
    """Who rolls for an order that lasts: whoever gave it or, if they are out of action, whoever has its station."""
    if vessel.name != state.ship:
        return vessel.name
    officer = state.officers.get(vessel.effects[effect].source)
    return officer.name if officer and officer.status == "fit" else holder(state, kind.station or "helm")


def _circumstances(attempt: Attempt) -> list[Term]:
    state, vessel, kind, target = attempt.state, attempt.vessel, attempt.kind, attempt.target
    terms = [term for term in attempt.circumstances if term[0] not in _REPLACED]
    if ("advantage", -1) in attempt.circumstances:
        terms.append(("opening", -vessel.amount("advantage")))
    if kind.key in science.SCANS and (zone := target.zone if target else attempt.order.zone):
        terms.append(("range", science.sensor_range(state, vessel, zone)))
    if kind.attack and target and "pattern" in target.effects:
        terms.append(("target's attack pattern", -1))
    if kind.attack and target and ("revealed" in target.effects or "cloaked" in target.effects):
        terms.append(("hidden target", REVEALED))
    if attempt.weapon and (attempt.weapon.mount == "lance" or "cumbersome" in attempt.weapon.qualities):
        terms.append(("Cumbersome", 1))
    if attempt.ours and not attempt.party and state.house.is_on(state.house.repeat_penalty):
        terms.append(("station used again", vessel.stations_used.count(kind.station or "")))
    return [term for term in terms if term[1]] if terms else terms


def _price(attempt: Attempt) -> Cost:
    """What an order takes from the pools before any dice are bought."""
    vessel, kind, threat = attempt.vessel, attempt.kind, 0
    if kind.takes == "minor":
        is_extra = attempt.order.actor in attempt.state.battle.minors
        return {"momentum" if attempt.ours else "threat": 1} if is_extra else {}
    if attempt.weapon and attempt.weapon.mount == "torpedo":
        threat = SALVO_THREAT if attempt.order.mode == "salvo" else 1
    if not attempt.ours and kind.system in vessel.systems_used:
        if vessel.side != "enemy":
            raise Refusal(f"{vessel.name} has used that system in this round, and has no Threat to use it again.")
        threat += 1
    return {"threat": threat} if threat else {}


class SecondOrders(TaskOrders):
    minors = 2
    guards = (helm.EVADE.key, tactical.DEFENSIVE.key)
    party_jobs = {"power": ("power", "engines"), "sickbay": ("triage", None)}
    # A core breaches only on a critical ship.
    mishaps = {
        station: tuple(
            (mishap, text.replace("Power", "Reserve Power")) for mishap, text in rows if mishap.key != "core"
        )
        for station, rows in MISHAPS.items()
    }

    def __init__(self) -> None:
        super().__init__(DICE, ROWS, _EFFECTS)
        self.chase_roll = self._pursuit

    def prepare(self, attempt: Attempt) -> tuple[Setup | None, Cost]:
        if attempt.defending:
            return self._defence(attempt)
        vessel, kind = attempt.vessel, attempt.kind
        is_major = kind.takes == "turn" and attempt.order.actor and not attempt.party
        if "shaken" in vessel.effects and is_major and kind.key != "pass" and attempt.state.fighting:
            raise Refusal("The ship is shaken, so the next turn has no major action: someone must stand by.")
        damage, cost = systems.penalties(attempt), _price(attempt)
        if not kind.rolls:
            # Its own price may come out of the same pool as an extra minor action's.
            cost, attempt.uses = added(cost, attempt.uses or {}), None
            return None, cost
        row, weapon = self.row(kind), attempt.weapon
        guard = self.guard(attempt.state, attempt.other) if kind.attack else None
        difficulty = TORPEDO_DIFFICULTY if weapon and weapon.mount == "torpedo" else row.difficulty + attempt.difficulty
        task = self._task(attempt, row)
        task.modifiers = [OPPOSED if guard else ("Difficulty", difficulty), *damage, *_circumstances(attempt)]
        task.bonus, task.cost = weapon.qualities.get("versatile", 0) if weapon else 0, cost
        setup, cost = self._set_up(attempt, task)
        return self._opposed(attempt, setup, guard) if guard else setup, cost

    def _task(self, attempt: Attempt, row: TaskRow) -> Task:
        state, vessel, kind, task = attempt.state, attempt.vessel, attempt.kind, self.task(attempt, row)
        if attempt.ours and state.fighting and (extra := state.battle.extra) and extra.helper in task.boost.helpers:
            directing = self._assisting(state.officers[extra.helper], "command", kind.topics)
            task.helpers = tuple(directing if each.name == extra.helper else each for each in task.helpers)
        if not vessel.effects:
            return task
        if attempt.weapon and ("attack pattern", -vessel.amount("pattern")) in attempt.circumstances:
            pilot = state.officers.get(_seated(state, vessel, "pattern", helm.PATTERN)) if attempt.ours else None
            crew = crew_roller(vessel.crew, helm.PATTERN.skill, "Helm")
            task.helpers = (self._assisting(pilot, "conn", helm.PATTERN.topics) if pilot else crew, *task.helpers)
        is_solved = attempt.weapon and "solution" in vessel.effects
        if (is_solved and not attempt.order.aim) or (kind.key in science.SCANS and "tuned" in vessel.effects):
            task.add_rerolls(1)
        return task

    def _assisting(self, officer: Officer, department: str, topics: tuple[str, ...]) -> Roller:
        numbers = rating(officer, "control"), rating(officer, department)
        return Roller(numbers, bool(speciality_for(officer, topics)), officer.name)

    def _set_up(self, attempt: Attempt, task: Task) -> tuple[Setup, Cost]:
        setup, cost = DICE.set_up(task)
        rerouted, check = attempt.vessel.effects.get("rerouted"), setup.check
        if rerouted and rerouted.source == attempt.kind.system and SHIP in (names := [h.name for h in check.helpers]):
            place = names.index(SHIP)
            helpers = check.helpers[:place] + check.helpers[place + 1 :]
            setup = replace(setup, check=replace(check, helpers=helpers, surges=True))
        return setup, cost

    # Evasive action and defensive fire

    def guard(self, state: State, vessel: Vessel) -> Order | None:
        for effect, kind in (("evasive", helm.EVADE), ("defensive", tactical.DEFENSIVE)) if vessel.effects else ():
            if effect in vessel.effects and "critical" not in vessel.effects and "cloaked" not in vessel.effects:
                assert kind.system
                if not systems.is_destroyed(vessel, kind.system):
                    return Order(kind.key, _seated(state, vessel, effect, kind))
        return None

    def _defence(self, attempt: Attempt) -> tuple[Setup, Cost]:
        task = self.task(attempt, self.row(attempt.kind))
        task.modifiers = [OPPOSED, *systems.penalties(attempt)]
        return self._set_up(attempt, task)

    def _opposed(self, attempt: Attempt, setup: Setup, guard: Order) -> Setup:
        state, target = attempt.state, attempt.other
        officer = state.officers.get(guard.actor) if target.name == state.ship else None
        theirs, _ = self._defence(Attempt(state, target, guard, self.kinds[guard.kind], officer, defending=True))
        check = replace(setup.check, against=theirs.check)
        return replace(setup, check=check, defence=theirs.terms, defender=target.name)

    # Pursuit

    def chase(self, order: Order) -> Cost | None:
        return RESERVE_POWER

    def _pursuit(self, state: State, chaser: Vessel, escape: Roll) -> Setup:
        officer = state.officers.get(holder(state, "helm")) if chaser.name == state.ship else None
        attempt = Attempt(state, chaser, Order(helm.ESCAPE.key), helm.ESCAPE, officer, defending=True)
        task = self.task(attempt, self.row(helm.ESCAPE))
        task.modifiers = [("Difficulty", escape.result.successes + 1), *systems.penalties(attempt)]
        return DICE.set_up(task)[0]

    # After the dice

    def spends(self, attempt: Attempt, roll: Roll) -> list[Spend]:
        return spends.offered(attempt, roll, self.row(attempt.kind).more)

    def suggest(self, attempt: Attempt, roll: Roll) -> list[str]:
        return spends.suggested(attempt, roll, self.row(attempt.kind).more, self._step(attempt, roll))

    def _step(self, attempt: Attempt, roll: Roll) -> int:
        usual = engineering.SHIELDS_PER_MOMENTUM if attempt.kind.key == "shields" else attempt.kind.unit
        return usual + roll.planned.effects.get("more", 0)

    def amount(self, attempt: Attempt, roll: Roll) -> int:
        if attempt.track:
            return tracks.impact(attempt.track, roll)
        plain = roll.planned.check.leader.numbers[1] if attempt.kind.key == "shields" else super().amount(attempt, roll)
        return plain + self._step(attempt, roll) * roll.spent.count("more")

    def settle(self, play: Play, attempt: Attempt, roll: Roll) -> None:
        spends.settle(play, attempt, roll)
        used = (
            ("calibrated", attempt.weapon),
            ("solution", attempt.weapon),
            ("tuned", attempt.kind.key in science.SCANS),
            ("prepared", attempt.kind.prepared),
            ("rerouted", roll.planned.check.surges),
        )
        play.lose(roll.ship, *(effect for effect, is_used in used if is_used))

    # From turn to turn

    def begin(self, play: Play, attempt: Attempt) -> None:
        vessel, state = attempt.vessel, attempt.state
        play.lose(vessel.name, "shaken")
        if is_next_turn_at(attempt, "tactical"):
            play.lose(vessel.name, "defensive", "modulation")
        # A captain who gives up a turn to assist can assist twice.
        directing = state.battle.extra.helper if state.battle.extra else ""
        for name in attempt.order.boost.helpers if attempt.kind.rolls else ():
            if name in state.battle.acted and name != directing:
                play.lose(vessel.name, "assisting")
            elif name != directing and state.officers[name].station == "command":
                play.gain(vessel.name, "assisting", source=name, rounds=1)

    def tidy(self, play: Play, vessel: Vessel) -> None:
        if not vessel.effects:
            return
        revealed, ready = vessel.effects.get("revealed"), vessel.effects.get("ready")
        if revealed and revealed.source != place_name(play.state, vessel.zone):
            play.lose(vessel.name, "revealed", "tracked")
        elif revealed and "tracked" not in vessel.effects:
            play.lose(vessel.name, "revealed")
        if ready and play.state.battle.side == "enemy" and ready.source in play.state.officers and _has_acted(play):
            play.lose(vessel.name, "ready")
            play.emit(ev.ExtraTaskGranted(vessel.name, ExtraTask(ready.source, interrupts=True)))


def _has_acted(play: Play) -> bool:
    """Whether this command has ended an enemy's turn: by giving its order, or by answering for its roll."""
    turns = (event for event in play.events if isinstance(event, ev.OrderGiven) and event.takes == "turn")
    is_answered = any(isinstance(event, ev.Answered) and not event.withdrawn for event in play.events)
    return is_answered or any(event.ship != play.state.ship for event in turns)
