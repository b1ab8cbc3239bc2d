"""What each effect on a ship is called, and how its coming and going is told."""

from typing import NamedTuple

from bridge.model.vessel import Effect, EffectKind


class Wording(NamedTuple):
    """`helps` says whether the ship is the better for it. An empty sentence is not told."""

    name: str
    helps: bool
    gained: str
    lost: str = ""


WORDINGS: dict[EffectKind, Wording] = {
    "advantage": Wording("advantage", True, "{ship} has an advantage: its next roll is easier."),
    "boarded": Wording("boarded", False, "Boarders from {source} beam onto {ship}.", "{ship} is clear of boarders."),
    "braced": Wording("medics posted", True, "Medics stand ready aboard {ship}."),
    "burning": Wording(
        "burning {amount}", False, "{ship} is burning, for {amount} damage a round.", "The fire on {ship} is out."
    ),
    "cloaked": Wording("cloaked", True, "{ship} cloaks."),
    "core-breach": Wording(
        "core breach", False, "The warp core of {ship} is failing.", "The core breach on {ship} is over."
    ),
    "devastated": Wording("devastated", False, "The damage to {ship} will be hard to repair."),
    "ejected": Wording("core ejected", False, "{ship} ejects its warp core."),
    "evasive": Wording("evasive", True, "{ship} weaves: attacks on it and by it are harder."),
    "exposed": Wording("exposed", False, ""),
    "held": Wording("held", False, "{source} holds {ship} in a tractor beam.", "{ship} is free of the tractor beam."),
    "hindered": Wording("setback", False, ""),
    "jammed": Wording("jammed {amount}", False, "The signals of {ship} are jammed."),
    "lowered": Wording("shields lowered", False, ""),
    "modulated": Wording("modulated +{amount}", True, "The shields of {ship} will turn aside {amount} more damage."),
    "offering": Wording("offers terms", False, "{ship} offers terms: Command can accept them."),
    "overcharged": Wording(
        "overcharged +{amount}", True, "The next energy hit by {ship} will do {amount} more damage."
    ),
    "pattern": Wording("attack pattern", True, "{ship} flies an attack pattern: its attacks are easier."),
    "prepared": Wording("prepared", True, ""),
    "provoked": Wording("", False, ""),
    "rallied": Wording("rallied", True, "The crew of {ship} rallies: +1d on its rolls this round."),
    "read": Wording("", False, ""),
    "scanned": Wording("weak point", False, "A weak point is found on {ship}: the next attack on it hurts more."),
    "tracked": Wording("tracked", False, ""),
}


def effect_name(kind: EffectKind, effect: Effect) -> str:
    return WORDINGS[kind].name.format(amount=effect.amount)
