"""Files as other tools write them."""

import json

from hypothesis import HealthCheck, settings

SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)

CREW = """\
Name,Post,Species,Rank,Reason,Ctrl,Dar,Fit,Ins,Pres,Cmd,Con,Eng,Sec,Sci,Med,Focus 1,Focus 2,Value,Shoe size
Renée Aldous,Commanding Officer,Human,Captain,9,10,11,8,7,12,5,2,1,3,4,0,Treaty law,Sailing,"Slow, then fast",38
Ybb Torvane,"Chief Engineer, Second Officer",Bolian,Lieutenant,12,9,8,10,11,7,1,3,5,2,4,1,Coolant loops,,,44
"""
ALDOUS = {"control": 10, "daring": 11, "fitness": 8, "insight": 7, "presence": 12, "reason": 9}
ALDOUS |= {"command": 5, "conn": 2, "engineering": 1, "security": 3, "science": 4, "medicine": 0}

QUILL = {"diplomacy": 1, "command": 2, "tactics": 3, "strategy": 4, "security": 5, "engineering": 6}
QUILL |= {"science": 7, "medical": 0, "operations": -1, "investigation": 2, "intelligence": 3, "training": 4}

SHIP_BLOCK = """\
[B]Tin Heron[/B] (Wader-class tender)
Free module space: 2
Engineering: 4d
Shields: 3d
Hull: 5d
Speed: 2d
 - Cruise: Warp 5.1
Agility: 1d
Weapons: 3d
 - Phaser arrays: 3d
 - Photon torpedoes: 5d, yield 6, High Yield
 - Point cannon +1d
Science: 2d
Sensors: 6d
Medical: 1d
Comfort: 2d
Cargo: 4d

The crew:
Morale: +1 (good)
Health: −1
Engineering 2d, Operations 1d, Science 0d, Medical 1d, Repair 3d
Security 1d, Combat 2d, Diplomacy 0d, Intelligence 1d
"""


def block(heading="Lt. Commander Odile Quill:", line="- {}: {}d", **changes):
    stats = (QUILL | changes).items()
    return "\n".join([heading, *(line.format(word.title(), dice) for word, dice in stats if dice is not None)]) + "\n"


def _values(kind, **stats):
    return {word: {"value": kind(value)} for word, value in stats.items()}


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def character(*items, **system):
    stats = list(ALDOUS.items())
    sheet = {"attributes": _values(str, **dict(stats[:6])), "disciplines": _values(str, **dict(stats[6:]))}
    return {"name": "Pell Arrowby", "type": "character", "system": sheet | system, "items": list(items)}


def starship(*items, kind="starship", **system):
    systems = _values(int, communications=8, computers=9, engines=11, sensors=7, structure=10, weapons=14)
    departments = _values(str, command=1, conn=2, engineering=0, security=3, science=1, medicine=1)
    sheet = {"systems": systems, "departments": departments, "scale": 4, "spaceframe": "Bittern class"}
    return {"name": "Marsh Light", "type": kind, "system": sheet | system, "items": list(items)}


def as_text(content):
    return content if isinstance(content, str) else json.dumps(content)
