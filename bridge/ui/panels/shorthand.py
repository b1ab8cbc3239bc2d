"""Costs and refusals in a few cells, and what each short form and mark means."""

import re

_SHORT_COSTS = {
    "Reserve Power": "Reserve",
    " Power": "P",
    " Momentum": "M",
    " Threat": "T",
    "Determination": "DET",
    "edoes": "",
    "edo": "",
    " effects": "",
    " effect": "",
    ",": "",
}
_SHORT_REASONS = {
    r"takes \d+ (Power|Momentum|Threat)": r"needs \1",
    r"no Determination": "no DET",
    r"not enough left: it costs (.*)\.": r"needs \1",
    r"(not Close|not in play|disabled|cloaked|no warp|at full)": r"\1",
    r"has acted": "has acted",
    r"minor action this turn|had their minor": "minor used",
    r"No (enemy|torpedoes)": r"no \1",
    r"block the transporter": "shields up",
    r"already": "done already",
}

LEGEND = {
    "1P  1 torp": "What an order takes: 1 Power, 1 torpedo.",
    "2M  1T  DET": "2 Momentum from the pool, 1 Threat to the other side, a point of Determination.",
    "minor  free": "A minor action comes on top of an officer's turn, once. A free order takes nothing.",
    "62%  ~62%": "The exact odds of a pass; with ~ they rest on a figure that you cannot see.",
    "POWER 4+1": "Power beyond what the ship is rated for.",
    "★": "What the autopilot would choose. On a damage die, an Effect.",
    "78% 0-13": "On the strip: a coming attack's chance to hit, and the least and most that a hit can do.",
    "✓ ✕ ? ▲ ▼": "On the strip: a turn that is done, spoiled or secret; one of yours; an enemy's.",
    "→C4  ◎G2": "On the map: where a ship plans to move; a goal's zone, or an exit.",
    "CMD … MED": "The stations. ANY, or OTHER, has the orders that anyone can give.",
    "STR✕ CPU✕✕": "Breaches, a cross each: STRucture, CPU computers, ENGines, WPN weapons, SENsors, COMms.",
    "◆◆◇◇◇": "An extended task is done when every diamond, a breakthrough, is lit. Work, W, only brings them on.",
    "3/2  7 v 2": "Successes rolled of those needed, or against the other side's. Under a die is what it scored.",
}


def short_cost(cost: str) -> str:
    return re.sub("|".join(_SHORT_COSTS), lambda word: _SHORT_COSTS[word[0]], cost)


def short_reason(reason: str) -> str:
    """A refusal in two or three words, or else its first clause."""
    found = (match.expand(short) for pattern, short in _SHORT_REASONS.items() if (match := re.search(pattern, reason)))
    return next(found, reason.partition(":")[0].rstrip(".")) if reason else ""
