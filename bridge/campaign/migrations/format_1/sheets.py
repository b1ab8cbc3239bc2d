"""People, ships and pools: each level was a field, and is now a gauge of the rule sets that have it."""

from bridge.campaign.migrations.format_1.facts import Facts, Json

POOLS = ("momentum", "threat")


def person(data: Json, facts: Facts) -> None:
    gauges = {"stress-taken": data.pop("stress_taken", 0), "determination": data.pop("determination", 1)}
    if not facts.is_d10:
        data["gauges"] = gauges
    for talent in data.get("talents", ()):
        # An adjustment with no orders waited to be named, and would now apply to every roll.
        if talent.get("adjustment") and not talent.get("orders"):
            talent["on"] = False


def vessel(data: Json, facts: Facts) -> None:
    data["gauges"] = {key: data.pop(key, 0) for key in ("shields", "hull", "power", "torpedoes")}
    if not facts.is_d10:
        del data["gauges"]["hull"]
    data.pop("intent", None)


def muster(data: Json, facts: Facts) -> None:
    vessel(data["vessel"], facts)
    for officer in data["officers"].values():
        person(officer, facts)
    pools = {key: data.pop(key) for key in POOLS}
    data["pools"] = {} if facts.is_d10 else pools


def scene(data: Json | None, facts: Facts) -> None:
    for npc in (data or {}).get("cast", {}).values():
        person(npc, facts)
