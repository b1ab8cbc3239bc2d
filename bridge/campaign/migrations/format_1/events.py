"""What changes in each event, by its tag in format 1. Any other event stays as it is."""

from collections.abc import Callable

from bridge.campaign.migrations.format_1 import rolls, sheets
from bridge.campaign.migrations.format_1.facts import Facts, Json, rename

Rewrite = Callable[[Json, Facts], None]
REWRITES: dict[str, Rewrite] = {}
# The place of `critical` in a stored die.
_CRITICAL = 3


def _rewrites(*tags: str) -> Callable[[Rewrite], None]:
    return lambda rewrite: REWRITES.update(dict.fromkeys(tags, rewrite))


def _its(field: str, rewrite: Rewrite) -> Rewrite:
    return lambda event, facts: rewrite(event[field], facts)


REWRITES["officer-revised"] = _its("officer", sheets.person)
REWRITES["wounded"] = _its("person", sheets.person)
REWRITES["mustered"] = _its("muster", sheets.muster)


def _name(vessel: Json) -> str:
    name: str = vessel["sheet"]["name"]
    return name


def _revise_vessel(vessel: Json, was: str, facts: Facts) -> None:
    sheets.vessel(vessel, facts)
    facts.vessels = facts.vessels - {was} | {_name(vessel)}
    if was == facts.ship:
        facts.ship = _name(vessel)


def _without(badges: dict[str, str], name: str) -> dict[str, str]:
    return {other: badge for other, badge in badges.items() if other != name}


# The campaign and its people


@_rewrites("campaign-began")
def _began(event: Json, facts: Facts) -> None:
    facts.rules = event["rules"]
    facts.badges = {officer["name"]: officer["name"] for officer in event["officers"]}
    _revise_vessel(event["vessel"], facts.ship, facts)
    for officer in event["officers"]:
        sheets.person(officer, facts)


@_rewrites("recruited")
def _recruited(event: Json, facts: Facts) -> None:
    sheets.person(event["officer"], facts)
    event["badge"] = f"\n{facts.seq}.{facts.place}"
    facts.badges = facts.badges | {event["officer"]["name"]: event["badge"]}


@_rewrites("retired")
def _retired(event: Json, facts: Facts) -> None:
    facts.badges = _without(facts.badges, event["officer"])


@_rewrites("edited")
def _edited(event: Json, facts: Facts) -> None:
    who = event["who"]
    if person := event.get("officer"):
        sheets.person(person, facts)
        if who in facts.badges:
            facts.badges = _without(facts.badges, who) | {person["name"]: facts.badges[who]}
    if "vessel" in event:
        _revise_vessel(event["vessel"], who, facts)
    if facts.is_d10 and "counters" in event:
        event["counters"] = {key: level for key, level in event["counters"].items() if key not in sheets.POOLS}


@_rewrites("said")
def _said(event: Json, facts: Facts) -> None:
    event["badge"] = facts.badges.get(event["who"], event["who"])


@_rewrites("undone", "redone")
def _stepped(event: Json, facts: Facts) -> None:
    event["first"] = facts.first


@_rewrites("posted")
def _posted(event: Json, facts: Facts) -> None:
    sheets.vessel(event["vessel"], facts)
    for officer in event["officers"]:
        sheets.person(officer, facts)


@_rewrites("stage-changed", "wings-changed")
def _staged(event: Json, facts: Facts) -> None:
    event["type"] = event["type"].replace("stage", "scene")
    rename(event, stage="scene")
    sheets.scene(event["scene"], facts)


# Ships


@_rewrites("ship-revised")
def _ship_revised(event: Json, facts: Facts) -> None:
    _revise_vessel(event["vessel"], facts.ship, facts)


@_rewrites("vessel-revised")
def _vessel_revised(event: Json, facts: Facts) -> None:
    _revise_vessel(event["vessel"], _name(event["vessel"]), facts)


@_rewrites("encounter-began")
def _encounter_began(event: Json, facts: Facts) -> None:
    encounter = event["encounter"]
    for vessel in (*event["vessels"], *encounter["script"].get("reserves", {}).values()):
        _revise_vessel(vessel, _name(vessel), facts)
    if "before" in encounter:
        sheets.muster(encounter["before"], facts)


@_rewrites("encounter-left")
def _encounter_left(event: Json, facts: Facts) -> None:
    facts.vessels = frozenset([facts.ship])


@_rewrites("intent-committed")
def _intent_committed(event: Json, facts: Facts) -> None:
    """An intent was for the last turn alone. With none, the ship commits afresh to what is left of its round."""
    del event["intent"]


@_rewrites("struck")
def _struck(event: Json, facts: Facts) -> None:
    shields, hull = event.pop("shields"), event.pop("hull")
    event["left"] = {"shields": shields, "hull": hull} if event.pop("hull_lost", 0) else {"shields": shields}


# Rolls and pools


@_rewrites("rolled")
def _rolled(event: Json, facts: Facts) -> None:
    rolls.outcome(event["outcome"], facts)
    # The other side neither earned nor suffered anything then, so the log must not say that it did.
    for count in ("earned", "mishaps"):
        event["outcome"].get("against", {}).pop(count, None)
    facts.rolled = event


@_rewrites("challenge-rolled")
def _challenge_rolled(event: Json, facts: Facts) -> None:
    event["type"] = "effort-rolled"
    # d10 no longer has these dice, and would tell only their sum.
    if facts.is_d10 and (effects := sum(die[_CRITICAL] for die in event["dice"])):
        event["title"] += f" ({effects} {'Effect' if effects == 1 else 'Effects'})"


@_rewrites("pool-changed")
def _pool_changed(event: Json, facts: Facts) -> None:
    """d10 no longer has these pools, so only the line in the log remains."""
    if facts.is_d10 and event["pool"] in sheets.POOLS:
        why = ", ".join(filter(None, (event.pop("by", ""), event.pop("why"))))
        text = f"{event.pop('pool').title()} {event.pop('change'):+}, to {event.pop('to')}"
        event.pop("limited", None)
        event |= {"type": "narrated", "text": f"{text} ({why})." if why else f"{text}."}


@_rewrites("determination-spent")
def _determination_spent(event: Json, facts: Facts) -> None:
    who, value = event.pop("officer"), event.pop("value")
    note = f"{who} spends Determination on {event.pop('why')}" + (f': "{value}"' if value else ".")
    event |= {"type": "gauge-spent", "who": who, "gauge": "determination", "note": note}


@_rewrites("asked")
def _asked(event: Json, facts: Facts) -> None:
    event["roll"] = rolls.of_order(event.pop("pending"), facts)


@_rewrites("call-changed")
def _call_changed(event: Json, facts: Facts) -> None:
    number, call = event.pop("number"), event.pop("call")
    event |= {"type": "asked", "roll": rolls.of_call(call, facts)} if call else {"type": "answered", "call": number}
