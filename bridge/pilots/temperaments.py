"""How each kind of NPC captain fights, as data. `tactics.py` says what each word in a playbook means."""

from collections.abc import Callable

from msgspec import Struct

from bridge.model.scenario import Temperament
from bridge.model.sheets import System

# A pilot's own chance: given a purpose and a count, a number from 0 to below that count.
RandomBelow = Callable[[str, int], int]


class Doctrine(Struct, frozen=True):
    """The first of `finales` that can be done is the round's last order, and of `playbook` each earlier turn's order.

    With `nerve` of its integrity left, or less, it tries each of `ways_out`. One that `needs_shields` also does so
    once they are gone. `thrift` is the harm that a point of Threat must promise before it is spent.
    """

    finales: tuple[str, ...]
    playbook: tuple[str, ...]
    nerve: float = 0.0
    ways_out: tuple[str, ...] = ()
    thrift: float = 1.0
    aim: System | None = None
    needs_shields: bool = False


DOCTRINES: dict[Temperament, Doctrine] = {
    "raider": Doctrine(
        finales=("approach", "fire"),
        playbook=("board", "close", "mend", "fire", "shields", "scan", "rally", "evade"),
        nerve=0.4,
        ways_out=("escape", "surrender"),
        thrift=0.6,
        aim="engines",
    ),
    "duellist": Doctrine(
        finales=("approach", "fire"),
        playbook=("close", "mend", "pattern", "scan", "fire", "shields", "advantage"),
        nerve=0.25,
        ways_out=("surrender",),
        thrift=0.9,
        aim="weapons",
    ),
    "ambusher": Doctrine(
        finales=("vanish", "approach", "fire"),
        playbook=("close", "mend", "stalk", "fire", "scan", "shields", "rally"),
        nerve=0.3,
        ways_out=("escape", "offer"),
        thrift=0.4,
    ),
    "carrier": Doctrine(
        finales=("launch", "fire"),
        playbook=("stand off", "mend", "fire", "shields", "jam", "rally"),
        nerve=0.3,
        ways_out=("offer", "escape"),
    ),
    "zealot": Doctrine(
        finales=("ram", "approach", "fire"),
        playbook=("charge", "fire", "mend", "rally"),
        thrift=0.1,
    ),
    "merchant": Doctrine(
        finales=("travel", "fire"),
        playbook=("shields", "mend", "defend", "fire", "evade", "rally", "modulate"),
        nerve=0.45,
        ways_out=("escape", "offer", "surrender"),
        thrift=1.5,
        needs_shields=True,
    ),
    "sentinel": Doctrine(
        finales=("fire",),
        playbook=("grapple", "mend", "scan", "fire", "shields", "jam", "advantage", "modulate"),
        nerve=0.2,
        ways_out=("offer",),
    ),
    "adrift": Doctrine(finales=(), playbook=()),
}
