"""How a person stands in a scene. Each stance is one of their gauges, and ends with the scene."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.sheets import Officer
from bridge.rules.play import Play

CHARGES = ("intense", "piercing", "area")
# With the words that show each one.
STANCES = {
    "aimed": "aiming",
    "cover": "in cover",
    "prone": "prone",
    "guarded": "guarded",
    "disarmed": "disarmed",
    "unaware": "unaware",
    **{f"charged-{quality}": f"charged for {quality.title()}" for quality in CHARGES},
    "evidence": "shown {} evidence",
    "lies": "believes {} lies",
    "pressed": "must yield, or resist for {} Stress",
}
# What one attack uses up.
FOR_ONE_ATTACK = ("aimed", *(f"charged-{quality}" for quality in CHARGES))


def without(person: Officer, *keys: str) -> Officer:
    return replace(person, gauges={key: level for key, level in person.gauges.items() if key not in keys})


def take(play: Play, name: str, stance: str, note: str = "", level: int = 1) -> None:
    play.emit(ev.OfficerRevised(play.state.people[name].with_gauge(stance, level), note))


def drop(play: Play, name: str, *stances: str, note: str = "") -> None:
    person = play.state.people[name]
    if note or not person.gauges.keys().isdisjoint(stances):
        play.emit(ev.OfficerRevised(without(person, *stances), note))
