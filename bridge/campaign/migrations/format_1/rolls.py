"""An order's `Pending` and a table's `Call` become one `Roll`, and a `Task` and a `Pool` one `Check`."""

from bridge.campaign.migrations.format_1.facts import Facts, Json, rename

_REROLLED = dict.fromkeys(("determined-reroll", "determination"), "rerolled:determination")


def outcome(data: Json, facts: Facts) -> None:
    """Format 1 scored the other side as if it had rolled alone."""
    rename(data, momentum="earned", bonus_effects="earned", complications="mishaps", negative_effects="mishaps")
    if theirs := data.get("against"):
        outcome(theirs, facts)
        theirs["passed"] = not data["passed"] and (facts.is_d10 or theirs["passed"])
        theirs.pop("margin", None)
        if not facts.is_d10:
            surplus = max(0, data["successes"] - data["needed"])
            theirs["earned"] = theirs.get("earned", 0) - surplus if theirs["passed"] else 0


def _check(data: Json) -> None:
    if data.pop("type", "task") == "pool":
        data |= {"leader": {"numbers": [data.pop("success_from", 5)]}, "difficulty": data.pop("target", 1)}
    else:
        rename(data, determination="sure", complication_range="mishap_range")
        for roller in (data["leader"], *data.get("helpers", ())):
            roller["numbers"] = [roller.pop("attribute"), roller.pop("discipline")]
    if "against" in data:
        _check(data["against"])


def _dice(roll: Json, facts: Facts) -> Json | None:
    """Returns the other side's setup, if the roll has been thrown against one."""
    if "spent" in roll:
        roll["spent"] = [_REROLLED.get(key, key) for key in roll["spent"]]
    if "outcome" in roll:
        outcome(roll["outcome"], facts)
    if not (setup := roll.get("setup")):
        return None
    rename(setup, challenge_dice="effort")
    _check(setup["check"])
    theirs = setup["check"].get("against")
    return {"check": theirs, "terms": setup.get("defence", [])} if theirs else None


def of_order(pending: Json, facts: Facts) -> Json:
    roll: Json = pending.pop("action") | pending
    order = roll["command"] = roll.pop("order") | {"type": "order"}
    defence = _dice(roll, facts)
    if "outcome" in roll:
        # A GM may have made other rolls while this one waited.
        if facts.rolled["outcome"]["dice"] == roll["outcome"]["dice"]:
            facts.waiting = facts.rolled["number"]
        roll["number"] = facts.waiting
    # Format 1 did not record which ship opposed an escape. Such a roll ends as it did then, with nothing for that ship.
    if defence and (ship := order.get("target")):
        roll["setup"]["defender"] = ship
        owner = "Helm crew" if ship == facts.ship else ship
        roll["rival"] = _rival({"type": "defence"}, ship, owner, defence)
    return roll


def of_call(roll: Json, facts: Facts) -> Json:
    rename(roll, number="call", rolled="number", roll="command")
    command = roll["command"]
    command["type"], roll["ship"] = "free-roll", _ship(command["leader"], facts)
    if defence := _dice(roll, facts):
        leader, defender = command["leader"], command["against"]
        label = f"Defence against {leader['who']}" if "attack" in command else command.get("label", "")
        theirs = {"type": "free-roll", "leader": defender, "label": label, "against": leader}
        theirs["private"] = command.get("private", False)
        owner = defender["who"] if defender.get("who") in facts.badges else "gm"
        roll["rival"] = _rival(theirs, _ship(defender, facts), owner, defence) | {"call": roll["call"]}
    return roll


def _ship(participant: Json, facts: Facts) -> str:
    name: str = participant.get("who", "")
    return name if name in facts.vessels else facts.ship


def _rival(command: Json, ship: str, owner: str, setup: Json) -> Json:
    return {"command": command, "ship": ship, "owner": owner, "setup": setup, "defending": True}
