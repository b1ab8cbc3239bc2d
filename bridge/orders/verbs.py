"""Every word that can start a line, with its usage."""

from bridge.model.errors import Refusal, did_you_mean
from bridge.readouts import KINDS

TABLE_ORDERS = {
    "orders": (
        "orders [all]",
        "List what can be done now, with odds and costs. With all, also what is barred and why.",
    ),
    "status": ("status", "Describe the ship, the officers and the encounter."),
    "engage": ("engage SCENARIO", "Start an encounter, from a scenario's name or its file."),
    "answer": ("answer [CHOICE] [DICE]", "Settle the decision that is waiting. With no choice, take its default."),
    "auto": ("auto [all | round | OFFICER]", "Let the autopilot take a turn, the round or the whole encounter."),
    "autopilot": ("autopilot OFFICER|all [on | off]", "Hand officers to the autopilot until you take them back."),
    "roll": (
        "roll WHO RATINGS | NUMBERS [difficulty N] [focus] [assist ...] [vs ...] [faces 12,3] [for LABEL]",
        "Make a numbered roll, such as: roll captain presence command difficulty 2, roll 7d target 3, or roll 5cd.",
    ),
    "say": ("say TEXT", "Write in the public log."),
    "secret": ("secret TEXT", "Write a note that only the GM sees."),
    "get": ("get WHO FIELD", "Print one value. WHO is an officer, a ship, captain, crew, ship or table."),
    "set": ("set WHO FIELD VALUE", "Change one value, as the GM."),
    "recruit": ("recruit NAME", "Add an officer with the lowest usual ratings."),
    "turn": ("turn [N]", "Let turns pass, for repairs and healing."),
    "undo": ("undo", "Take back the last order, with the computer's replies."),
    "redo": ("redo", "Bring back what was undone."),
    "help": ("help [ORDER | TERM]", "Explain an order or a term."),
}
READING = ("orders", "status", "get", "help")
ALIASES = {
    "maneuver": "move",
    "impulse": "move",
    "warp": "move",
    "hail": "parley",
    "flee": "escape",
    "regenerate": "shields",
    "stabilize": "stabilise",
}
VERBS = (*TABLE_ORDERS, *KINDS)


def find_verb(typed: str) -> str:
    word = typed.lower()
    found = (
        [word] if word in VERBS else [ALIASES[word]] if word in ALIASES else [v for v in VERBS if v.startswith(word)]
    )
    # A prefix never gives up the ship.
    if len(found) == 1 and (found != ["surrender"] or word == "surrender"):
        return found[0]
    if len(found) > 1:
        raise Refusal(f'"{typed}" could be {", ".join(found[:-1])} or {found[-1]}: type more of it.')
    hint = did_you_mean(word, found or (*VERBS, *ALIASES)) or " Try `help`."
    raise Refusal(f'There is no order called "{typed[:40]}".{hint}')
