"""The round as a strip of turns, with what each computer-run ship will do on each of its own."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Defence
from bridge.model.dice import Setup
from bridge.model.state import View
from bridge.model.text import percent
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone
from bridge.rules.encounter.giving import suppose
from bridge.rules.encounter.intents import PASS, as_it_stands, minor_before
from bridge.rules.encounter.lookup import title
from bridge.rules.encounter.outlook import is_lost
from bridge.rules.encounter.planning import Planner
from bridge.rules.encounter.sparing import fatal_to_a_goal
from bridge.rules.encounter.turns import awaits_ending, turn_order
from bridge.rules.interface.orders import Attempt
from bridge.rules.registry import rule_set

Side = Literal["crew", "friend", "enemy"]
_LEAST_RISK = 0.01


class Turn(Struct, frozen=True):
    """One turn. It has no `kind` if nobody has chosen its order yet, or the order is a secret.

    `damage` is the least and the most that a hit can do, unless `or_more`, and `usual` and `breaches` are its
    means. A turn that `assumes` has figures that hold if the ship's earlier orders are plain passes. `spoiled` says why
    the order will not be given, or was not. A turn that `loses_goal` loses one of the crew's goals if it passes,
    and an attack that `risks_goal` could stop a ship that a goal needs.
    """

    when: Literal["done", "now", "coming"]
    ship: str
    side: Side
    title: str
    actor: str = ""
    kind: str = ""
    target: str = ""
    origin: Zone | None = None
    destination: Zone | None = None
    chance: float | None = None
    damage: tuple[int, int] | None = None
    or_more: bool = False
    usual: float = 0.0
    breaches: float = 0.0
    dealt: int | None = None
    assumes: bool = False
    spoiled: str = ""
    loses_goal: bool = False
    risks_goal: bool = False

    @property
    def span(self) -> str:
        """The range of damage, such as "4-9"."""
        return "-".join(map(str, dict.fromkeys(self.damage or ()))) + ("+" if self.or_more else "")

    @property
    def summary(self) -> str:
        if self.spoiled:
            return f"spoiled. {self.spoiled}".rstrip(".")
        if self.dealt is not None:
            return f"hit for {self.dealt}"
        facts = [] if self.chance is None else [percent(self.chance)]
        if self.damage:
            is_fixed = self.damage[0] == self.damage[1]
            facts.append(f"{self.span} damage" if is_fixed else f"{about(self.usual)} damage ({self.span})")
        if self.loses_goal:
            facts.append("which loses us a goal" if facts else "it loses us a goal")
        if self.risks_goal:
            facts.append("which may lose us a goal")
        return ", ".join([*facts, "if its earlier orders pass"] if facts and self.assumes else facts)


def about(damage: float) -> str:
    """A mean damage, as a player would say it."""
    return f"about {damage:.0f}" if round(damage) else "under 1"


def strip(view: View) -> list[Turn]:
    """Every turn of this round that the seat may know of, in order."""
    if not view.fighting:
        return []
    done = [
        Turn("done", each.ship, _side(view, each.ship), each.title, each.actor, each.kind, each.target,
             dealt=each.dealt, spoiled=each.spoiled)
        for each in view.battle.taken
    ]  # fmt: skip
    turns = coming(view)
    # An order is among those taken once it is rolled, or as soon as its target is asked to defend.
    if done and view.pending and (view.pending.step != "dice" or isinstance(view.pending.command, Defence)):
        return [*done[:-1], replace(done[-1], when="now"), *turns]
    return [*done, *(replace(turn, when="now") for turn in turns[:1]), *turns[1:]]


def coming(view: View) -> list[Turn]:
    """The turns that are left. Each order is worked out by the rules, as if those before it had been given."""
    if awaits_ending(view):
        return []
    turns, unsure = [], set()
    for name in turn_order(view):
        vessel = view.vessels[name]
        if name == view.ship or not vessel.intents:
            turns.append(Turn("coming", name, _side(view, name), "Crew's turn" if name == view.ship else "Unknown"))
            continue
        turn, view = _foreseen(view, vessel)
        turns.append(replace(turn, assumes=name in unsure))
        if turn.chance is not None and turn.chance < 1 and not turn.damage and turn.kind != "shields":
            unsure.add(name)
    return turns


def _side(view: View, ship: str) -> Side:
    vessel = view.vessels.get(ship)
    return "crew" if ship == view.ship else "friend" if vessel and vessel.side != "enemy" else "enemy"


def _risks_a_goal(attempt: Attempt, setup: Setup) -> bool:
    state, target = attempt.state, attempt.other
    is_needed = target.name != state.ship and bool(fatal_to_a_goal(state, target))
    return is_needed and rule_set(state.rules).damage.chance_to_stop(attempt, setup) >= _LEAST_RISK


def _foreseen(view: View, vessel: Vessel) -> tuple[Turn, View]:
    """The ship's next turn, and the view as that would leave it."""
    name, intent = vessel.name, vessel.intents[0]
    was_lost = is_lost(view)
    intended, planner = intent.order, Planner(view, name)
    destination, words = intended.zone if intended.kind == "move" else None, title(view, vessel, intended)
    if minor := minor_before(planner, intent):
        if minor.kind == "move":
            destination, words = minor.zone, f"{title(view, vessel, minor)}, then {words}"
        view = suppose(view, *planner.plan(minor))
        planner = Planner(view, name)
    turn = Turn(
        "coming", name, _side(view, name), words, name, intended.kind, intended.target, vessel.zone, destination
    )
    order, why = as_it_stands(planner, intended)
    attempt, offer = planner.plan(order)
    if order is PASS:
        turn = replace(turn, spoiled=why)
    elif setup := offer.setup:
        rules = planner.rules
        turn = replace(turn, chance=rules.dice.odds(setup.check).success)
        if attempt.kind.attack:
            damage, forecast = rules.damage, rules.damage.forecast(attempt, setup)
            turn = replace(
                turn,
                damage=damage.bounds(attempt, setup),
                or_more=damage.is_open_ended,
                usual=forecast.damage,
                breaches=forecast.breaches,
                risks_goal=_risks_a_goal(attempt, setup),
            )
    after = suppose(view, attempt, offer)
    if order.kind == "escape":
        # A chase may yet stop it, so the turns that follow are foreseen with the ship still there.
        gone = replace(after, vessels={**after.vessels, name: replace(vessel, status="escaped")})
        return replace(turn, loses_goal=is_lost(gone) and not was_lost), after
    return replace(turn, loses_goal=bool(destination) and is_lost(after) and not was_lost), after
