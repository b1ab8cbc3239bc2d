"""Every order that can be given in an encounter, in the terms that both rule sets share."""

from typing import Any, Literal

from bridge.model.base import Data
from bridge.model.sheets import Station, System

Takes = Literal["turn", "minor", "nothing"]
Target = Literal["", "foe", "ship", "officer", "task"]


class OrderKind(Data, frozen=True):
    """`system` is the one it depends on, and `skill` the crew's skill for it.

    A Focus or subskill applies when it contains one of the `topics`. `signals` orders are hurt by jamming.
    """

    key: str
    title: str
    station: Station | None
    help: str
    system: System | None = None
    skill: str = "operations"
    topics: tuple[str, ...] = ()
    target: Target = ""
    takes: Takes = "turn"
    rolls: bool = True
    attack: bool = False
    signals: bool = False
    given_by: Literal["any", "crew", "npc"] = "any"


def _kind(key: str, title: str, station: Station | None, help: str, topics: str = "", **rest: Any) -> OrderKind:
    return OrderKind(key, title, station, help, topics=tuple(topics.split()), **rest)


def _minor(key: str, title: str, help: str, **rest: Any) -> OrderKind:
    return _kind(key, title, None, help, takes="minor", rolls=False, **rest)


_FLYING = "helm pilot navigation flight"
_REPAIRS = "repair damage maintenance"
_CORE = "warp core antimatter"
_DOCTORING = "medicine triage trauma surgery emergency aid"

# fmt: off
_KINDS = (
    _kind("direct", "Direct", "command",
          "Once a fight, an officer takes an extra task at once and the captain assists.",
          target="officer", rolls=False, given_by="crew"),
    _kind("rally", "Rally", "command", "Steady the crew, so that the rolls which follow go better.",
          "leader inspir morale composure", skill="diplomacy"),
    _kind("advantage", "Create advantage", "command", "Set up an opening that makes the next roll easier.",
          "strategy tactics planning", skill="intelligence"),
    _kind("parley", "Parley", "command",
          "Talk a captain down. Each pass wears at their resolve and costs them a turn; with none left, they stop.",
          "diploma negotia persua", system="communications", skill="diplomacy", target="foe", signals=True,
          given_by="crew"),
    _kind("accept", "Accept terms", "command", "Agree to the terms that a ship has offered. It leaves the fight.",
          target="foe", rolls=False, given_by="crew"),
    _kind("offer", "Offer terms", "command", "Offer to break off.", rolls=False, given_by="npc"),
    _kind("surrender", "Surrender", "command", "Give up the fight.", rolls=False),

    _kind("move", "Move", "helm", "Maneuver one zone, take two at impulse, or go further at warp.",
          _FLYING, system="engines"),
    _kind("evade", "Evasive action", "helm", "Attacks on the ship, and by it, are harder until Helm's next turn.",
          f"evasi {_FLYING}", system="structure"),
    _kind("pattern", "Attack pattern", "helm", "The ship's attacks are easier until Helm's next turn.",
          f"combat maneuver {_FLYING}", system="weapons"),
    _kind("ram", "Ram", "helm", "Fly into a ship. Both take heavy damage.",
          _FLYING, system="engines", target="foe", attack=True),
    _kind("escape", "Escape", "helm", "Go to warp and leave the fight, unless a foe can keep up.",
          f"warp {_FLYING}", system="engines"),
    _kind("break", "Break free", "helm", "Tear loose from a tractor beam.", _FLYING, system="engines"),

    _kind("fire", "Fire", "tactical", "Attack a ship. Damage comes off its shields, and then breaches its systems.",
          "weapon phaser torpedo gunnery targeting disruptor", system="weapons", skill="combat", target="foe",
          attack=True),
    _kind("modulate", "Modulate shields", "tactical", "The shields turn aside more damage, until some gets through.",
          "shield deflector", system="structure", skill="engineering"),
    _kind("tractor", "Tractor beam", "tactical", "Hold a Close ship so that it cannot move or flee, or take it in tow.",
          "tractor salvage", system="structure", target="ship"),
    _kind("release", "Release tractor", "tactical", "Let go of the ship in the tractor beam.",
          takes="nothing", rolls=False),
    _kind("repel", "Repel boarders", "tactical", "Clear out boarders, who breach a system at each round's end.",
          "security boarding hand-to-hand", skill="security"),
    _kind("cloak", "Cloak", "tactical", "Vanish. A cloaked ship has no shields and cannot fire.",
          "cloak stealth", system="engines", skill="engineering"),
    _kind("launch", "Launch craft", "tactical", "Launch a craft from the hangar. It acts from the next round.",
          system="communications", signals=True, given_by="npc"),

    _kind("sweep", "Sensor sweep", "science",
          "Read each enemy's intent, this round and next. A strong sweep also finds hidden ships.",
          "sensor astrophysics intelligence", system="sensors", skill="intelligence", signals=True),
    _kind("scan", "Scan for weakness", "science", "Find a weak point, so that the next attack on that ship hurts more.",
          "sensor analysis forensic", system="sensors", skill="science", target="foe", signals=True),
    _kind("jam", "Jam", "science", "Drown a ship's signals. If its intent has been read, that is harder too.",
          "signal electronic jamming communications subspace", system="communications", skill="science", target="foe"),

    _kind("power", "Power management", "engineering", "Find more Power.", f"power plasma {_CORE}", skill="engineering"),
    _kind("shields", "Restore shields", "engineering", "Build the shields back up.",
          "shield deflector", system="structure", skill="engineering"),
    _kind("overcharge", "Overcharge", "engineering",
          "The next hit with an energy weapon does more damage. If the roll fails, the surge hits your own ship.",
          "power plasma weapon", system="weapons", skill="engineering", given_by="crew"),
    _kind("extend", "Extend shields", "engineering", "Give some of the ship's shields to a friend within Medium range.",
          "shield deflector", system="structure", skill="engineering", target="ship", given_by="crew"),
    _kind("repair", "Damage control", "engineering", "Lift a damaged system's penalty. Its breaches stay.",
          _REPAIRS, skill="repair"),
    _kind("transport", "Transport", "engineering",
          "Beam survivors off a Close ship, or boarders onto a foe. Shields block it.",
          "transporter", system="sensors", skill="engineering", target="ship", signals=True),
    _kind("stabilise", "Stabilise the core", "engineering", "Work to stop a core breach and keep the core.",
          _CORE, skill="repair", given_by="crew"),
    _kind("eject", "Eject the core", "engineering", "End a core breach at once, at the cost of warp and all Power.",
          _CORE, skill="repair"),
    _kind("route", "Route Power", "engineering", "Share Power among weapons, shields and engines.",
          takes="minor", rolls=False),
    _kind("party", "Assign party", "engineering", "Give a damage-control party a job. It works as each round ends.",
          takes="nothing", rolls=False, given_by="crew"),

    _kind("aid", "First aid", "medical", "Make a dying officer stable, or put an injured one back on duty.",
          _DOCTORING, skill="medical", target="officer", given_by="crew"),
    _kind("triage", "Triage", "medical", "Treat casualties, to raise the crew's Health.",
          _DOCTORING, system="computers", skill="medical", given_by="crew"),
    _kind("brace", "Brace for casualties", "medical", "Post medics, who prevent the next injury or loss of Health.",
          _DOCTORING, skill="medical", given_by="crew"),

    _kind("work", "Work", None, "Make progress on an extended task.", target="task", given_by="crew"),
    _kind("pass", "Stand by", None, "Let the turn go.", rolls=False),

    _minor("restore", "Restore system", "Clear the jolt that a fresh breach gives a system."),
    _minor("prepare", "Prepare", "Calibrate a weapon that needs it."),
    _minor("station", "Change station", "Take another station.", given_by="crew"),
    _minor("raise", "Raise shields", "Put the shields back up."),
    _minor("lower", "Lower shields", "Drop the shields, so that the transporter can work."),
    _minor("decloak", "Decloak", "Drop the cloak."),
)
# fmt: on

KINDS = {kind.key: kind for kind in _KINDS}

# What `work` depends on, by the station that the extended task belongs to: topics, system and crew skill.
_WORK: dict[Station, tuple[str, System, str]] = {
    "command": ("diploma negotia", "communications", "diplomacy"),
    "helm": (_FLYING, "sensors", "operations"),
    "tactical": ("targeting security demolition", "weapons", "security"),
    "science": ("analysis physics research", "computers", "science"),
    "engineering": (_REPAIRS, "structure", "repair"),
    "medical": (_DOCTORING, "computers", "medical"),
}
WORK_KINDS = {
    station: _kind(
        "work", "Work", station, KINDS["work"].help, topics, system=system, skill=skill, target="task", given_by="crew"
    )
    for station, (topics, system, skill) in _WORK.items()
}

# The orders that are given at a strength, which makes them harder.
GRADED = ("jam", "overcharge")
CORE_TASK = "Warp core"
# The order that a damage-control party rolls for each job that is not a system, and where it stands to do it.
PARTY_JOBS: dict[str, tuple[str, System | None]] = {
    "shields": ("shields", "structure"),
    "power": ("power", "engines"),
    "sickbay": ("triage", None),
}
