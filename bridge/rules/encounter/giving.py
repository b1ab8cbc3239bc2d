"""Giving an order: its cost, the effects that it ends, its roll and its result."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Boost, Defence, Order, RollCommand
from bridge.model.dice import Setup
from bridge.model.errors import Refusal
from bridge.model.offers import Cost, Offer
from bridge.model.roll import Roll
from bridge.model.scenario import Status
from bridge.model.seats import COMPUTER, GM
from bridge.model.sheets import SYSTEMS, System
from bridge.model.state import State, View
from bridge.rules.encounter import damage, hit_preview, intents, rounds, script
from bridge.rules.encounter.circumstances import ends_maneuver, jam_hampers_intent, takes_advantage
from bridge.rules.encounter.contacts import give_away, identify
from bridge.rules.encounter.effects import perform
from bridge.rules.encounter.lookup import resume, title
from bridge.rules.encounter.planning import MOST_HELPERS, Planner
from bridge.rules.encounter.space import foes
from bridge.rules.encounter.sparing import fatal_to_a_goal
from bridge.rules.encounter.turns import able_to_help, holder
from bridge.rules.interface.dice import Change, Spend
from bridge.rules.interface.orders import Attempt, Mishap, OrderKind
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.roll import machine
from bridge.rules.roll.purpose import Purpose
from bridge.rules.roll.spending import keeps_initiative
from bridge.rules.seating import is_computers
from bridge.rules.talents.using import follow_through, talent_key, trigger_aboard

SETBACK = Mishap(
    "setback",
    lambda attempt: "hindered" not in attempt.vessel.effects,
    lambda play, attempt: play.gain(attempt.vessel.name, "hindered"),
)
DEFENCE = OrderKind("defend", "Defence", "helm", "", system="engines")


def give(play: Play, order: Order) -> None:
    if pending := play.state.pending:
        raise Refusal(f"{pending.owner} has a decision to make first: see `orders`, or let `auto` answer.")
    attempt, offer = Planner(play.state).plan(order)
    if offer.setup:
        purpose = OrderRoll(play.state, Roll(offer.order, offer.ship, offer.order.actor))
        purpose.planned = attempt, offer
        machine.begin(play, purpose)
    else:
        _launch(play, attempt, offer)
        perform(play, resume(play.state, offer.ship, offer.order), attempt.kind.unit)
        rounds.carry_on(play, keep_turn=attempt.kind.takes != "turn" or _interrupts(attempt))


def _interrupts(attempt: Attempt) -> bool:
    extra = attempt.state.battle.extra
    return extra is not None and extra.interrupts


def suppose(view: View, attempt: Attempt, offer: Offer) -> View:
    """How things would stand after a planned order's plain pass. An attack is made, but does no harm."""
    play = Play(view, COMPUTER, rule_set(view.rules))
    _launch(play, attempt, offer)
    if attempt.kind.attack:
        damage.use_up_openings(play, attempt)
    elif not attempt.track:
        strength = offer.order.amount if attempt.kind.argument == "strength" else 1
        perform(play, resume(play.state, offer.ship, offer.order), attempt.kind.unit * strength)
    if attempt.target:
        intents.drop_lost_turns(play, attempt.target.name)
    if offer.setup and not attempt.track:
        play.rules.orders.settle(play, attempt, Roll(offer.order, offer.ship, offer.order.actor, setup=offer.setup))
    return cast(View, play.state)


def suppose_breach(view: View, ship: str, system: System) -> View:
    """How things would stand with one more breach there. What the breach's own dice might add is left out."""
    play, vessel = Play(view, COMPUTER, rule_set(view.rules)), view.vessels[ship]
    play.rules.damage.breach(play, ship, system, "supposed")
    hurt = play.state.vessels[ship]
    vessel = replace(vessel, breaches=hurt.breaches, jolted=hurt.jolted, patched=hurt.patched, gauges=hurt.gauges)
    return replace(view, vessels={**view.vessels, ship: vessel})


def purchases(attempt: Attempt, setup: Setup) -> Iterator[Change]:
    """What the rule set lets anyone put into an order's roll."""
    rules = rule_set(attempt.state.rules)
    yield from rules.dice.changes(attempt.state, attempt.spender, setup, attempt.order)
    yield from rules.orders.changes(attempt)


def _announce(play: Play, attempt: Attempt) -> None:
    order, kind, ship = attempt.order, attempt.kind, attempt.vessel.name
    extra = play.state.battle.extra if attempt.ours and kind.takes == "turn" else None
    helpers = tuple(helper for helper in order.boost.helpers if not extra or helper != extra.helper)
    name, takes = title(play.state, attempt.vessel, order), "extra" if extra else kind.takes
    play.emit(
        ev.OrderGiven(
            ship, order.actor, kind.key, name, takes, kind.station, order.target, helpers, kind.attack, kind.system
        )
    )


def _take_minor(play: Play, ship: str, order: Order) -> None:
    attempt = resume(play.state, ship, order)
    _announce(play, attempt)
    perform(play, attempt, 1)


def _launch(play: Play, attempt: Attempt, offer: Offer) -> None:
    order, ship = offer.order, offer.ship
    if attempt.kind.reveals:
        give_away(play, ship)
    if attempt.target:
        identify(play, attempt.target.name)
    for number, (party, job) in enumerate(zip(attempt.vessel.parties, order.jobs, strict=False), 1):
        if party.job != job:
            _take_minor(play, ship, Order("party", holder(play.state, "engineering"), subject=job, amount=number))
    if offer.first:
        _take_minor(play, ship, offer.first)
    if attempt.kind.takes == "turn":
        _start_turn(play, attempt)
    _announce(play, attempt)
    if offer.cost:
        play.drain(ship, offer.cost)
        bought = [*(attempt.uses or ()), *(["dice"] if order.boost.dice or order.boost.determination else [])]
        play.rules.pools.pay(play, attempt.spender, offer.cost, " and ".join(bought) or attempt.kind.title)


def _start_turn(play: Play, attempt: Attempt) -> None:
    ship = attempt.vessel.name
    if attempt.vessel.intents:
        intents.take_turn(play, attempt)
    play.rules.orders.begin(play, attempt)
    if not attempt.vessel.effects:
        return
    if ends_maneuver(attempt):
        play.lose(ship, "evasive", "pattern", "elusive")
    if jam_hampers_intent(attempt):
        play.lose(ship, "jammed")
    if attempt.kind.rolls:
        play.lose(ship, "hindered")
        if takes_advantage(attempt):
            play.lose(ship, "advantage")
    if attempt.kind.attack:
        play.lose(ship, "offering")


def _extend_by_talents(play: Play, attempt: Attempt, roll: Roll) -> None:
    uses = (use for use in roll.planned.uses if use.talent.when == "pass")
    bought = [use.talent for use in uses if not use.talent.price or talent_key(use) in roll.spent]
    effects, inflicts = {key: n for talent in bought for key, n in talent.effects.items()}, attempt.kind.inflicts
    if "temporary" in roll.planned.effects and attempt.order.subject in SYSTEMS:
        play.gain(roll.ship, f"rigged {attempt.order.subject}")
    if not inflicts or not (effect := play.state.vessels[attempt.order.target].effects.get(inflicts.key)):
        return
    others = [foe.name for foe in foes(play.state, attempt.vessel) if foe.name != attempt.order.target]
    for name in (attempt.order.target, *others[: effects.get("another-target", 0)]) if effects else ():
        play.emit(
            ev.EffectGained(name, inflicts.key, replace(effect, amount=effect.amount + effects.get("stronger", 0)))
        )


class _ShipRoll(Purpose):
    """Either side of a roll in an encounter. Its mishaps come from a table that fits the station."""

    attempt: Attempt

    def spared(self) -> dict[str, tuple[Status, ...]]:
        attempt, state = self.attempt, self.state
        if not attempt.ours or not (attempt.kind.attack or attempt.defending):
            return {}
        return {foe.name: fatal for foe in foes(state, attempt.vessel) if (fatal := fatal_to_a_goal(state, foe))}

    @property
    def kind(self) -> str:
        return self.attempt.kind.key

    @property
    def is_stepwise(self) -> bool:
        return self.roll.command.stepwise

    def on_asked(self, play: Play) -> None:
        script.coach_on_step(play)

    def _table(self) -> dict[str, tuple[Mishap, str]]:
        rows = self.rules.orders.mishaps.get(self.attempt.kind.station, ())
        return {mishap.key: (mishap, text) for mishap, text in rows if mishap.applies(self.attempt)}

    def mishaps(self) -> dict[str, str]:
        is_taken = self.attempt.track and self.roll.result.passed and self.rules.tracks.takes_mishaps
        if is_taken or not self.attempt.vessel.active:
            return {}
        ways = {key: text for key, (_, text) in self._table().items()} | super().mishaps()
        return ways or {SETBACK.key: "The order is misheard, and the next roll is harder."}

    def usual_mishap(self) -> str:
        """The dice already on the table pick the entry."""
        keys = list(self.mishaps())
        return keys[(sum(die.face for die in self.roll.result.dice) + self.roll.mishaps) % len(keys)]

    def suffer(self, play: Play, key: str, text: str) -> None:
        play.emit(ev.MishapStruck(self.roll.ship, self.rules.dice.mishap, self.mishaps()[key]))
        if key in super().mishaps():
            super().suffer(play, key, text)
        else:
            self._table().get(key, (SETBACK, ""))[0].effect(play, self.attempt)


class OrderRoll(_ShipRoll, serves=Order):
    # The order as it was just planned, which spares planning it again.
    planned: tuple[Attempt, Offer] | None = None

    def __init__(self, state: State, roll: Roll) -> None:
        super().__init__(state, roll)
        assert isinstance(roll.command, Order)
        self.order, self.who = roll.command, roll.command.actor
        self.attempt = resume(state, roll.ship, self.order)
        self.spender = self.attempt.spender

    @property
    def title(self) -> str:
        return title(self.state, self.attempt.vessel, self.order)

    @property
    def effort_name(self) -> str:
        return self.rules.tracks.work if self.attempt.track else "Damage"

    def plan(self, command: RollCommand) -> tuple[Setup, Cost]:
        assert isinstance(command, Order)
        offer = Planner(self.state, self.roll.ship).plan(command)[1]
        assert offer.setup
        return offer.setup, offer.cost

    def offer(self) -> Offer:
        return Planner(self.state, self.roll.ship).offer(self.order)

    def has_a_choice(self) -> bool:
        """A GM may adjust any roll, and real dice come with the answer."""
        officer = self.attempt.officer
        return bool(self.state.house.referee == GM or (officer and officer.real_dice) or any(self.changes()))

    def changes(self) -> Iterator[Change]:
        order, state, helpers = self.order, self.state, self.order.boost.helpers
        yield from super().changes()
        yield from self.rules.orders.changes(self.attempt)
        if order.kind == "transport" and self.attempt.ours and state.house.referee == GM and order.mode != "pads":
            yield Change("pads", "The GM says that both ends are on a pad", replace(order, mode="pads"))
        if self.attempt.weapon:
            aims = (*SYSTEMS, None)
            aim = aims[(aims.index(order.aim) + 1) % len(aims)]
            yield Change("aim", f"Aim for {aim.title()}" if aim else "Aim for no system", replace(order, aim=aim))
        for name in able_to_help(state) if self.attempt.ours and len(helpers) < MOST_HELPERS else ():
            if name != order.actor and name not in helpers:
                boost = replace(order.boost, helpers=(*helpers, name))
                yield Change(f"assist:{name}", f"{name} assists", replace(order, boost=boost))

    def commit(self, play: Play) -> Roll:
        attempt, offer = self.planned or Planner(self.state, self.roll.ship).plan(self.order)
        _launch(play, attempt, offer)
        return replace(
            self.roll, command=offer.order, setup=offer.setup, spent=("initiative",) if _interrupts(attempt) else ()
        )

    def defence(self, play: Play) -> Roll | None:
        setup, state = self.roll.planned, self.state
        assert setup.check.against
        if guard := self.rules.orders.guard(state, state.vessels[setup.defender]):
            officer = state.officers.get(guard.actor)
            is_gms = setup.defender != state.ship and not is_computers(state, state.vessels[setup.defender])
            waits = not officer.autopilot if officer else is_gms and play.seat != COMPUTER and self.is_stepwise
            roll = Roll(Defence(guard.kind, stepwise=waits), setup.defender, guard.actor, defending=True)
            return replace(roll, setup=DefenceRoll(state, roll).plan(roll.command)[0])
        actor = holder(state, "helm") if setup.defender == state.ship else setup.defender
        return Roll(Defence(), setup.defender, actor, setup=Setup(setup.check.against, setup.defence), defending=True)

    def spends(self) -> list[Spend]:
        return self.rules.orders.spends(self.attempt, self.roll)

    def suggest(self) -> list[str]:
        return self.rules.orders.suggest(self.attempt, self.roll)

    def preview(self, roll: Roll) -> str:
        attempt, rules = self.attempt, self.rules
        if not roll.result.passed:
            return "The order fails."
        if attempt.kind.attack:
            return hit_preview.describe(attempt, roll)
        amount = rules.orders.amount(attempt, roll)
        if attempt.track:
            return rules.tracks.promise(attempt.track, amount)
        return attempt.kind.promise.format(amount + attempt.extra) or "The order succeeds."

    def is_decisive(self, keys: list[str]) -> bool:
        attempt, roll, rules = self.attempt, self.roll, self.rules.damage.under(self.state.house)
        if not attempt.kind.attack or not roll.result.passed:
            return False
        harm = rules.harm(attempt.other, rules.hit(attempt, replace(roll, spent=(*roll.spent, *keys))))
        return bool(harm.out) or len(harm.breaches) >= min(rules.breaches_left(self.state, attempt.other))

    def bonus_source(self) -> str:
        weapon, setup = self.attempt.weapon, self.roll.planned
        known = dict(setup.bonuses)
        if weapon and "versatile" in weapon.qualities:
            known = {"Versatile": weapon.qualities["versatile"], **known}
        is_all = known and setup.bonus <= sum(known.values())
        return " and ".join(known if is_all else [*known, super().bonus_source()])

    def apply(self, play: Play) -> None:
        attempt, roll = self.attempt, self.roll
        if attempt.kind.attack:
            damage.attack(play, attempt, roll)
        elif roll.result.passed:
            perform(play, attempt, self.rules.orders.amount(attempt, roll))
        elif attempt.kind.backfire:
            attempt.kind.backfire(play, attempt)
        if play.state.vessels[roll.ship].active:
            if "advantage" in roll.spent:
                play.gain(roll.ship, "advantage")
            self.rules.orders.settle(play, attempt, roll)
            if roll.planned.uses and roll.result.passed:
                _extend_by_talents(play, attempt, roll)
            follow_through(play, roll, attempt.order.target)
        if attempt.kind.attack and roll.result.passed:
            trigger_aboard(play, attempt.order.target, "struck", roll.ship)

    def close(self, play: Play) -> Roll | None:
        then = self.attempt.kind.then
        if then and self.roll.result.passed and self.roll.step != then:
            return replace(self.roll, step=then)
        rounds.carry_on(play, keep_turn=keeps_initiative(self.roll))
        return None


class DefenceRoll(_ShipRoll, serves=Defence):
    """A ship's roll to dodge or to chase, which takes nobody's turn.

    Only under an order that set her up to defend can she add to it, spend from it and keep what it earns.
    """

    def __init__(self, state: State, roll: Roll) -> None:
        super().__init__(state, roll)
        assert isinstance(roll.command, Defence)
        kind, attacker = self.rules.orders.kinds.get(roll.command.kind, DEFENCE), roll.rival.ship if roll.rival else ""
        self.who, officer = roll.owner, state.officers.get(roll.owner) if roll.ship == state.ship else None
        order, vessel = Order(kind.key, roll.owner, attacker), state.vessels[roll.ship]
        self.attempt = Attempt(state, vessel, order, kind, officer, state.vessels.get(attacker), defending=True)
        self.spender, self.banks = self.attempt.spender, kind is not DEFENCE

    @property
    def title(self) -> str:
        return self.attempt.kind.title

    def plan(self, command: RollCommand) -> tuple[Setup, Cost]:
        attempt = replace(self.attempt, order=replace(self.attempt.order, boost=command.boost))
        setup, cost = self.rules.orders.prepare(attempt)
        assert setup
        self.rules.pools.check(self.state, self.spender, cost)
        return setup, cost

    def commit(self, play: Play) -> Roll:
        if not self.banks or self.roll.command.boost == Boost():
            return self.roll
        setup, cost = self.plan(self.roll.command)
        self.rules.pools.pay(play, self.spender, cost, "dice")
        return replace(self.roll, setup=setup)

    def spends(self) -> list[Spend]:
        return self.rules.orders.spends(self.attempt, self.roll) if self.banks else []

    def suggest(self) -> list[str]:
        return self.rules.orders.suggest(self.attempt, self.roll) if self.banks else []

    def preview(self, roll: Roll) -> str:
        return "The attack misses"

    def apply(self, play: Play) -> None:
        if self.banks and self.attempt.vessel.active:
            self.rules.orders.settle(play, self.attempt, self.roll)
            follow_through(play, self.roll, self.attempt.order.target)
