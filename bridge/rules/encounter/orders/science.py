"""Science's orders."""

from bridge.rules.encounter.contacts import identify, is_concealed, read_intent, set_hidden
from bridge.rules.encounter.orders.needs import strength, strengths
from bridge.rules.encounter.space import CLOAK_CONCEALMENT, NEBULA_CONCEALMENT, concealment, foes, opposed
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind
from bridge.rules.play import Play


def _sweep(play: Play, attempt: Attempt, amount: int) -> None:
    for other in play.state.vessels.values():
        if other.active and opposed(attempt.vessel, other) and concealment(other) <= amount:
            if other.hidden:
                set_hidden(play, other.name, False)
            if is_concealed(play.state, other) or "tracked" in other.effects:
                play.gain(other.name, "tracked", rounds=2)
    if attempt.ours:
        for other in play.state.vessels.values():
            if not other.hidden:
                identify(play, other.name)
        for foe in foes(play.state, attempt.vessel):
            read_intent(play, foe.name)


SWEEP = OrderKind(
    "sweep", "Sensor sweep", "science",
    "Identify ships and read their signals, so that jamming bites harder. A strong sweep finds hidden ships.", "w",
    system="sensors", skill="intelligence", topics=("sensor", "astrophysics", "intelligence"), signals=True,
    routine=True, effect=_sweep, room=lambda attempt: CLOAK_CONCEALMENT,
    promise=f"a sweep of strength {{}} ({NEBULA_CONCEALMENT} sees into a nebula, {CLOAK_CONCEALMENT} through a cloak)",
)  # fmt: skip


def _can_scan(attempt: Attempt) -> None:
    weapons = attempt.other.sheet.weapons
    attempt.difficulty = max((weapon.qualities.get("hidden", 0) for weapon in weapons), default=0)


SCAN = OrderKind(
    "scan", "Scan for weakness", "science", "Find a weak point, so that the next attack on that ship hurts more.", "s",
    target="foe", system="sensors", skill="science", topics=("sensor", "analysis", "forensic"), ranged=True,
    signals=True, needs=_can_scan,
    inflicts=EffectKind(
        "scanned", "weak point", False, "A weak point is found on {ship}: the next attack on it hurts more."
    ),
)  # fmt: skip

JAM = OrderKind(
    "jam", "Jam", "science",
    "Make a ship's next attack a step harder, or harder by the full strength after a sweep.", "j",
    target="foe", argument="strength", system="communications", skill="science",
    topics=("signal", "electronic", "jamming", "communications", "subspace"), variants=strengths, needs=strength,
    describe=lambda state, vessel, order: order.target and f"Jam {order.target} at strength {order.amount or 1}",
    inflicts=EffectKind("jammed", "jammed {amount}", False, "The signals of {ship} are jammed."),
    effect=lambda play, attempt, amount: play.gain(attempt.order.target, "jammed", attempt.order.amount, rounds=2),
)  # fmt: skip
