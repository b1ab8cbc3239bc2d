"""Tactical's orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import band
from bridge.rules.encounter.contacts import arrive
from bridge.rules.encounter.effects import EFFECTS
from bridge.rules.encounter.orders.needs import close, has, moot_unless, require, uncloaked
from bridge.rules.encounter.space import towed_by
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind
from bridge.rules.play import Play
from bridge.rules.sheets import best_band
from bridge.rules.talents.matching import armed
from bridge.rules.talents.owners import can_cloak, talents_of

SALVO_TORPEDOES = 3
SHIELDING = ("shield", "deflector")
PERSONAL_ARMS = ("hand ", "hand-", "handheld", "rifle", "pistol", "small arms", "sidearm", "personal", "melee", "blade")


def _shots(state: State, vessel: Vessel, order: Order) -> Iterator[Order]:
    for weapon in vessel.sheet.weapons:
        shot = replace(order, subject=weapon.name)
        if weapon.mount == "array":
            yield from (replace(shot, mode="spread"), replace(shot, mode="area"))
        else:
            yield from (shot, replace(shot, mode="salvo")) if weapon.mount == "torpedo" else (shot,)


def find_weapon(attempt: Attempt) -> None:
    order, weapons = attempt.order, attempt.vessel.sheet.weapons
    require(weapons, "This ship has no weapons.")
    if order.subject:
        for weapon in weapons:
            if weapon.name == order.subject:
                break
        else:
            raise Refusal(f'This ship has no weapon called "{order.subject}".')
    else:
        reach = band(attempt.vessel.zone, attempt.other.zone)
        weapon = min(weapons, key=lambda weapon: (weapon.mount == "torpedo", abs(reach - best_band(weapon))))
        order = replace(order, subject=weapon.name)
    attempt.weapon = armed(attempt, weapon) if talents_of(attempt.vessel.sheet) else weapon
    attempt.order = replace(order, mode="spread") if weapon.mount == "array" and not order.mode else order


def can_fire(attempt: Attempt) -> None:
    weapon, mode, vessel = attempt.weapon, attempt.order.mode, attempt.vessel
    assert weapon
    uncloaked(attempt)
    require(mode != "salvo" or weapon.mount == "torpedo", "Only torpedoes fire in a salvo.")
    require(mode not in ("area", "spread") or weapon.mount == "array", "Only an array chooses Area or Spread.")
    if "calibration" in weapon.qualities and "prepared" not in vessel.effects:
        raise Refusal(f"{weapon.name} must be prepared first, with a minor action.")
    house = attempt.state.house
    if weapon.mount == "torpedo" and "torpedoes" in vessel.gauges and house.is_on(house.count_torpedoes):
        require(vessel.torpedoes, "No torpedoes are left.")
        attempt.uses = {"torpedoes": SALVO_TORPEDOES if mode == "salvo" else 1}
        require(vessel.torpedoes >= attempt.uses["torpedoes"], f"A salvo takes {SALVO_TORPEDOES} torpedoes.")


def _describe_fire(state: State, vessel: Vessel, order: Order) -> str:
    if not order.subject or not order.target:
        return ""
    mode = f" ({order.mode})" if order.mode else ""
    return f"Fire {order.subject}{mode} at {order.target}" + (f", aiming for {order.aim.title()}" if order.aim else "")


FIRE = OrderKind(
    "fire", "Fire", "tactical", "Attack a ship. Damage comes off its shields, and then breaches its systems.", "f",
    target="foe", argument="weapon", system="weapons", skill="combat",
    topics=("weapon", "phaser", "torpedo", "gunnery", "targeting", "disruptor", "tactical system"),
    off_topics=PERSONAL_ARMS,
    attack=True, ranged=True, reveals=True, drops="cloak",
    variants=_shots, finds=find_weapon, needs=can_fire, describe=_describe_fire,
)  # fmt: skip

MODULATE = OrderKind(
    "modulate", "Modulate shields", "tactical", "The shields turn aside more damage, until some gets through.", "o",
    system="structure", skill="engineering", topics=SHIELDING, gains=EFFECTS["modulated"],
    needs=lambda attempt: require(attempt.vessel.shields_up, "There are no shields up to modulate."),
    promise="turns aside {} more damage",
)  # fmt: skip


def _can_tractor(attempt: Attempt) -> None:
    close(attempt)
    uncloaked(attempt)
    require("held" not in attempt.other.effects, f"{attempt.other.name} is already held.")
    require("held" not in attempt.vessel.effects, "A ship in a tractor beam cannot hold another.")
    require(not towed_by(attempt.state, attempt.vessel), "The tractor beam is in use: release it first.")


def _tractor(play: Play, attempt: Attempt, amount: int) -> None:
    strength = max(1, play.rules.sheets.rating(attempt.vessel.sheet, "scale") - 1)
    play.gain(attempt.order.target, "held", strength, attempt.vessel.name)
    play.lose(attempt.order.target, "evasive", "pattern")


TRACTOR = OrderKind(
    "tractor", "Tractor beam", "tactical", "Hold a Close ship so that it cannot move or flee, or take it in tow.", "T",
    target="ship", system="structure", topics=("tractor", "salvage"), reveals=True, drops="cloak",
    needs=_can_tractor, effect=_tractor,
    inflicts=EffectKind(
        "held", "held", False, "{source} holds {ship} in a tractor beam.", "{ship} is free of the tractor beam."
    ),
)  # fmt: skip


def _release(play: Play, attempt: Attempt, amount: int) -> None:
    for held in towed_by(play.state, attempt.vessel):
        play.lose(held.name, "held")


RELEASE = OrderKind(
    "release", "Release tractor", "tactical", "Let go of the ship in the tractor beam.", "L",
    takes="nothing", rolls=False, effect=_release,
    needs=lambda attempt: moot_unless(towed_by(attempt.state, attempt.vessel), "The tractor beam holds nothing."),
)  # fmt: skip

REPEL = OrderKind(
    "repel", "Repel boarders", "tactical", "Clear out boarders, who breach a system at each round's end.", "P",
    skill="security", topics=("security", "boarding", "hand-to-hand"),
    needs=has("boarded", "There are no boarders."), loses="boarded",
)  # fmt: skip


def _can_cloak(attempt: Attempt) -> None:
    moot_unless(can_cloak(attempt.vessel.sheet), "This ship has no cloak.")
    require("cloaked" not in attempt.vessel.effects, "The ship is already cloaked.")


def _cloak(play: Play, attempt: Attempt, amount: int) -> None:
    play.gain(attempt.vessel.name, "cloaked")
    play.lose(attempt.vessel.name, "tracked", "scanned", "read")


CLOAK = OrderKind(
    "cloak", "Cloak", "tactical", "Vanish. A cloaked ship has no shields and cannot fire.", "C",
    system="engines", skill="engineering", topics=("cloak", "stealth"), needs=_can_cloak, effect=_cloak,
)  # fmt: skip


def _can_launch(attempt: Attempt) -> None:
    require(attempt.vessel.hangar, "The hangar is empty.")
    uncloaked(attempt)


def _launch(play: Play, attempt: Attempt, amount: int) -> None:
    arrive(play, attempt.vessel.hangar[0], attempt.vessel.zone, attempt.vessel.name)


LAUNCH = OrderKind(
    "launch", "Launch craft", "tactical", "Launch a craft from the hangar. It acts from the next round.",
    given_by="npc", system="communications", signals=True, reveals=True, drops="cloak",
    needs=_can_launch, effect=_launch,
)  # fmt: skip
