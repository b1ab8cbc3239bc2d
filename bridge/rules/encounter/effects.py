"""The states that a ship can be in under any rule set, and what an order does when it passes."""

from bridge.rules.interface import RuleSet
from bridge.rules.interface.orders import Attempt, EffectKind
from bridge.rules.play import Play

# fmt: off
EFFECTS = {effect.key: effect for effect in (
    EffectKind("advantage", "advantage", True, "{ship} has an advantage: its next roll is easier."),
    EffectKind("boarded", "boarded", False, "Boarders from {source} beam onto {ship}.", "{ship} is clear of boarders."),
    EffectKind("braced", "medics posted", True, "Medics stand ready aboard {ship}."),
    EffectKind("burning", "burning {amount}", False, "{ship} is burning, for {amount} damage a round.",
               "The fire on {ship} is out."),
    EffectKind("cloaked", "cloaked", True, "{ship} cloaks."),
    EffectKind("core-breach", "core breach", False, "The warp core of {ship} is failing.",
               "The core breach on {ship} is over."),
    EffectKind("devastated", "devastated", False, "The damage to {ship} will be hard to repair."),
    EffectKind("elusive", "elusive", True, "{ship} is harder to hit until it next turns."),
    EffectKind("evasive", "evasive", True, "{ship} weaves: attacks on it and by it are harder."),
    EffectKind("exposed", "exposed"),
    EffectKind("hindered", "setback"),
    EffectKind("loose-core", "core adrift", False, "The core of {ship} drifts in {source}, and can still explode."),
    EffectKind("modulated", "modulated +{amount}", True, "The shields of {ship} will turn aside {amount} more damage."),
    EffectKind("read", "signals read", False, "The signals of {ship} are read: jamming it will bite harder."),
    EffectKind("reeling", "reeling", False, "{ship} reels, and will lose a turn next round."),
    EffectKind("tracked", "tracked"),
)}
# fmt: on


def effect_kind(rules: RuleSet, key: str) -> EffectKind:
    return rules.orders.effects.get(key) or EFFECTS.get(key) or EffectKind(key)


def perform(play: Play, attempt: Attempt, amount: int) -> None:
    """`amount` is how much the rule set says that the order achieved."""
    kind, ship = attempt.kind, attempt.vessel.name
    if kind.loses:
        play.lose(ship, kind.loses)
    if kind.effect:
        kind.effect(play, attempt, amount)
    elif kind.gains:
        play.gain(ship, kind.gains.key, amount)
    elif kind.inflicts:
        play.gain(attempt.order.target, kind.inflicts.key, amount)
