"""Turns an order into a pool: officer stat + ship stat + crew skill + subskill + Morale + Health."""

from msgspec import Struct
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.dice import Check, Setup, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.sheets import Crew, Officer, Ship, Station
from bridge.model.state import State
from bridge.model.vessel import CHANNELS, Vessel
from bridge.model.zones import distance
from bridge.rules.encounter.orders import command, engineering, general, helm, medical, science, tactical
from bridge.rules.encounter.space import rivals
from bridge.rules.interface.dice import Spend
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind, Routing
from bridge.rules.play import Play
from bridge.rules.sheets import speciality_for
from bridge.rules.talents.matching import Occasion, adjusted_by, bearing_of, circumstances_of, might_bear
from bridge.rules.vessels import legs
from bridge.rulesets import power
from bridge.rulesets.d10 import systems, tuning
from bridge.rulesets.d10.pools import DICE, officer_terms, pool_of, ship_terms, spirit
from bridge.rulesets.d10.sheets import STATS, npc_stat, own_dice, rating


class PoolRow(Struct, frozen=True):
    """An order's pool and target. Each point of the order's strength takes `per_strength` more successes.

    `grows` says whether a pass achieves more with its "successes" or its "margin". `more` is the label of what a bonus
    effect adds.
    """

    stat: str
    ship: str
    target: int = tuning.SUPPORT_TARGET
    more: str = ""
    grows: str = ""
    per_strength: int = 1


_RALLY = replace(
    command.RALLY,
    gains=EffectKind("rallied", "rallied", True, "The crew of {ship} rallies: +1d on its rolls this round."),
    effect=lambda play, attempt, amount: play.gain(attempt.vessel.name, "rallied", rounds=1),
)
_ROWS = (
    (command.DIRECT, None),
    (_RALLY, PoolRow("command", "comfort")),
    (command.ADVANTAGE, PoolRow("strategy", "science")),
    (command.PARLEY, PoolRow("diplomacy", "comfort", 2, "Wear down 1 more resolve", "margin")),
    (command.ACCEPT, None),
    (command.OFFER, None),
    (command.SURRENDER, None),
    (helm.MOVE, PoolRow("operations", "speed", 0)),
    (helm.EVADE, PoolRow("operations", "agility", 3, "Attacks on the ship lose 1d more", "successes")),
    (helm.PATTERN, PoolRow("tactics", "agility", 3, "Attacks gain 1d more", "successes")),
    (helm.RAM, PoolRow("operations", "speed")),
    (helm.ESCAPE, PoolRow("operations", "speed", 1)),
    (helm.BREAK, PoolRow("operations", "speed", 2)),
    (tactical.FIRE, PoolRow("tactics", "weapons")),
    (tactical.MODULATE, PoolRow("tactics", "shields", 3, "Turn aside 1 more damage", "successes")),
    (tactical.TRACTOR, PoolRow("operations", "engineering")),
    (tactical.RELEASE, None),
    (tactical.REPEL, PoolRow("security", "hull", 4)),
    (tactical.CLOAK, PoolRow("engineering", "engineering")),
    (tactical.LAUNCH, PoolRow("command", "cargo", 2)),
    (science.SWEEP, PoolRow("intelligence", "sensors", 2, "Sweep deeper", "successes")),
    (science.SCAN, PoolRow("investigation", "sensors", 3, "The next attack gains 1d more", "successes")),
    (science.JAM, PoolRow("science", "science", 2)),
    (power.POWER, PoolRow("engineering", "engineering", 4, "+1 Power")),
    (engineering.SHIELDS, PoolRow("engineering", "engineering", 3, "+1 shield", "successes")),
    (replace(power.OVERCHARGE, unit=3), PoolRow("engineering", "engineering", 1, per_strength=2)),
    (replace(engineering.EXTEND, unit=2), PoolRow("engineering", "shields", 3, "Give 2 more shields", "successes")),
    (engineering.REPAIR, PoolRow("engineering", "engineering", 4)),
    (engineering.TRANSPORT, PoolRow("engineering", "sensors", 3, "Beam off one more group", "margin")),
    (engineering.STABILISE, PoolRow("engineering", "engineering", 2, "+1 Work")),
    (power.EJECT, PoolRow("engineering", "engineering")),
    (power.ROUTE, None),
    (engineering.PARTY, None),
    (medical.AID, PoolRow("medical", "medical", 2)),
    (medical.TRIAGE, PoolRow("medical", "medical")),
    (medical.BRACE, PoolRow("medical", "medical")),
    *((kind, None) for kind in (general.WORK, general.PASS, *general.MINOR_ACTIONS)),
)
_BY_KEY = {kind.key: row for kind, row in _ROWS}
_WORK_ROWS: dict[Station | None, PoolRow] = {
    "command": PoolRow("diplomacy", "comfort", 2, "+1 Work"),
    "helm": PoolRow("operations", "agility", 2, "+1 Work"),
    "tactical": PoolRow("security", "weapons", 2, "+1 Work"),
    "science": PoolRow("science", "science", 2, "+1 Work"),
    "engineering": PoolRow("engineering", "engineering", 2, "+1 Work"),
    "medical": PoolRow("medical", "medical", 2, "+1 Work"),
}
_FLYING = {stat: PoolRow("operations", stat) for stat in ("agility", "speed")}


def _row(kind: OrderKind) -> PoolRow:
    return _BY_KEY[kind.key] or _WORK_ROWS[kind.station]


def _terms(state: State, vessel: Vessel, officer: Officer | None, row: PoolRow, skill: str) -> tuple[list[Term], int]:
    if officer:
        terms = officer_terms(officer, row.stat)
    else:
        terms = [] if vessel.name == state.ship else [(row.stat.title(), npc_stat(vessel.crew, skill))]
    terms += ship_terms(vessel.sheet, row.ship)
    if crew_dice := vessel.crew.skills.get(skill):
        terms.append((f"crew {skill.title()}", crew_dice))
    mood, shift = spirit(state, vessel.crew)
    return terms + mood, shift


def _flying(state: State, vessel: Vessel, ship_stat: str) -> tuple[Check, list[Term], str]:
    """A ship's pool to dodge or to chase, which takes nobody's turn."""
    pilots = (each for each in state.officers.values() if each.station == "helm" and each.status == "fit")
    pilot = next(pilots, None) if vessel.name == state.ship else None
    terms, shift = _terms(state, vessel, pilot, _FLYING[ship_stat], "operations")
    if routed := vessel.routing.get("engines"):
        terms.append(("Power", routed))
    if vessel.breaches or vessel.jolted:
        terms += systems.penalties(vessel, "engines")
    if "held" in vessel.effects or vessel.temperament == "adrift" or not vessel.active:
        terms, shift = [("unable to move", 1)], 0
    return pool_of(state, terms, shift=shift), terms, vessel.name


def _opposition(attempt: Attempt) -> tuple[Check | None, list[Term], str]:
    state, target, key = attempt.state, attempt.target, attempt.kind.key
    if target and (attempt.kind.attack or (key == "tractor" and target.side == "enemy")):
        return _flying(state, target, "agility")
    if key == "escape" and (foes := rivals(state, attempt.vessel)):
        return max((_flying(state, foe, "speed") for foe in foes), key=lambda chase: chase[0].dice)
    return None, [], ""


def _modifiers(attempt: Attempt, row: PoolRow) -> list[Term]:
    vessel, kind, target = attempt.vessel, attempt.kind, attempt.target
    terms = [(label, -steps * tuning.DICE_PER_STEP.get(label, 1)) for label, steps in attempt.circumstances]
    for name in attempt.order.boost.helpers:
        terms.append((name, max(1, rating(attempt.state.officers[name], row.stat) // 2)))
    if "rallied" in vessel.effects:
        terms.append(("rallied", 1))
    if kind.attack and target and "scanned" in target.effects:
        terms.append(("weak point", target.amount("scanned")))
    if (surplus := sum([dice for _, dice in terms if dice > 0]) - tuning.MOST_BONUS_DICE) > 0:
        terms.append((f"bonuses stop at +{tuning.MOST_BONUS_DICE}d", -surplus))
    if routed := vessel.routing.get("weapons" if attempt.weapon else "engines" if kind.system == "engines" else ""):
        terms.append(("Power", routed))
    foes = rivals(attempt.state, vessel) if kind.key == "escape" else ()
    if foes and (head_start := min(distance(vessel.zone, foe.zone) for foe in foes)):
        terms.append(("head start", head_start))
    if kind.attack and vessel.attacks and not attempt.ours:
        terms.append(("second attack", -tuning.NPC_SECOND_ATTACK))
    if kind.system and (vessel.breaches or vessel.jolted):
        terms += systems.penalties(vessel, kind.system)
    return terms


class D10Orders(power.PoweredOrders):
    routing = Routing(
        lambda vessel: (vessel.gauge("power"), tuning.MOST_PER_CHANNEL),
        upkeep=0,
        help={
            "weapons": "+1d to fire for each point",
            "shields": "+1 shield as each round ends, for each point",
            "engines": "+1d to defence and flight for each point; moves reach one zone further",
        },
    )

    def __init__(self) -> None:
        super().__init__(kind for kind, _ in _ROWS)

    def turns(self, ship: Ship) -> int:
        return 2 + (rating(ship, "scale") >= tuning.LARGE_SCALE) - ship.minor

    def initiative(self, who: Officer | Crew) -> int:
        return npc_stat(who, "intelligence") if isinstance(who, Crew) else rating(who, "strategy")

    def aptitude(self, officer: Officer, kind: OrderKind) -> int:
        return rating(officer, _row(kind).stat) - officer.injuries if kind.rolls else 0

    def roll_figures(self, state: State, officer: Officer | None, kind: OrderKind) -> dict[str, int]:
        terms, shift = _terms(state, state.own, officer, _row(kind), kind.skill)
        return {"{:+}d": sum(dice for _, dice in terms), "successes {:+}": shift}

    def figures(self, state: State) -> dict[str, str]:
        return {"defence": f"{_flying(state, state.own, 'agility')[0].dice}d"}

    def prepare(self, attempt: Attempt) -> tuple[Setup | None, Cost]:
        order, vessel, kind, officer = attempt.order, attempt.vessel, attempt.kind, attempt.officer
        if not kind.rolls:
            return None, {}
        DICE.check_command(order)
        if kind.attack and vessel.attacks >= tuning.MOST_ATTACKS:
            raise Refusal(f"A ship attacks at most {tuning.MOST_ATTACKS} times a round.")
        if kind.system and vessel.breaches and systems.is_disabled(vessel, kind.system):
            raise Refusal(f"{kind.system.title()} is disabled, so it cannot be used.")
        row, bearing = _row(kind), None
        if might_bear(attempt.state, kind.key, officer, vessel, order.boost):
            circumstances = circumstances_of(attempt.state, kind.key, attempt)
            bearing = bearing_of(
                Occasion(attempt.state, circumstances, (row.stat, row.ship), officer, {}, vessel, True), order.boost
            )
        adjustment = bearing.adjustment if bearing else order.boost.adjustment
        if adjustment.attribute and officer:
            if adjustment.attribute not in STATS:
                raise Refusal(f'An officer has no stat called "{adjustment.attribute}".')
            row = replace(row, stat=adjustment.attribute)
        terms, shift = _terms(attempt.state, vessel, officer, row, kind.skill)
        if attempt.weapon and (added := own_dice(vessel.sheet, attempt.weapon)):
            terms.append((attempt.weapon.name, added))
        subskill = speciality_for(officer, kind.topics, kind.off_topics, order.boost.speciality) if officer else ""
        if subskill or adjustment.focus:
            terms.append((subskill or "subskill", 1))
        modifiers, (against, defence, defender) = _modifiers(attempt, row), _opposition(attempt)
        if adjustment.free_dice:
            modifiers += adjusted_by(bearing, order.boost, "free_dice")
        if against and adjustment.difficulty:
            # An opposed roll has no target to move.
            modifiers += [(name, -amount) for name, amount in adjusted_by(bearing, order.boost, "difficulty")]
        target = row.target + row.per_strength * attempt.difficulty + adjustment.difficulty
        if order.zone:
            target += 2 * legs(vessel, order.zone) - 2
        pool = pool_of(attempt.state, terms + modifiers, 1 if against else target, shift, against)
        bonus = attempt.weapon.qualities.get("versatile", 0) // 2 if attempt.weapon else 0
        setup = Setup(pool, tuple(terms), tuple(modifiers), tuple(defence), subskill, bonus=bonus, defender=defender)
        return bearing.on(setup) if bearing else setup, {}

    def amount(self, attempt: Attempt, roll: Roll) -> int:
        outcome, grows, steps = roll.result, _row(attempt.kind).grows, 1 + roll.spent.count("more")
        if attempt.track:
            return max(0, outcome.successes + tuning.WORK_BASE + steps - 1 - attempt.track.task.resistance)
        if grows == "successes":
            steps += max(0, min(tuning.MOST_SUPPORT - 1, outcome.successes - tuning.SUPPORT_TARGET))
        elif grows == "margin":
            steps += outcome.margin // tuning.PARLEY_MARGIN
        return steps * super().amount(attempt, roll)

    def spends(self, attempt: Attempt, roll: Roll) -> list[Spend]:
        is_hit, more = roll.result.passed and attempt.kind.attack, _row(attempt.kind).more
        options = (
            ("damage", f"+{tuning.BONUS_DAMAGE} damage", is_hit),
            ("breach", "Breach a system", is_hit and roll.result.earned > roll.spent.count("breach")),
            ("drain", "Drain 1 Power", is_hit and attempt.other.gauge("power")),
            ("more", more, roll.result.passed and more),
            ("advantage", "Create an advantage", "advantage" not in (*attempt.vessel.effects, *roll.spent)),
            ("initiative", "Keep the initiative", "initiative" not in roll.spent),
        )
        return [Spend(key, label, 1) for key, label, is_open in options if is_open]

    def suggest(self, attempt: Attempt, roll: Roll) -> list[str]:
        """Bonus effects cannot be saved, so all of them are spent."""
        left = roll.earned + roll.bonus
        keys = [spend.key for spend in self.spends(attempt, roll)] if left else []
        return [keys[0]] * left if "damage" in keys or "more" in keys else keys[:left]

    def tidy(self, play: Play, vessel: Vessel) -> None:
        """All Power is in use: gains go to the emptiest channel, and losses to the fullest."""
        surplus = min(vessel.gauge("power"), tuning.MOST_PER_CHANNEL * len(CHANNELS)) - sum(vessel.routing.values())
        if not surplus:
            return
        shares = {channel: vessel.routing.get(channel, 0) for channel in CHANNELS}
        for _ in range(abs(surplus)):
            if surplus > 0:
                shares[min(shares, key=shares.__getitem__)] += 1
            else:
                shares[max(reversed(shares), key=shares.__getitem__)] -= 1
        play.emit(ev.PowerRouted(vessel.name, {channel: share for channel, share in shares.items() if share}))
