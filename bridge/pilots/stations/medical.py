"""Medical: get people back on duty, and be ready for the next hit."""

from collections.abc import Iterator

from bridge.model.commands import Order
from bridge.pilots.appraisal import Proposal
from bridge.pilots.situation import Situation


def proposals(now: Situation) -> Iterator[Proposal]:
    for officer in now.view.officers.values():
        order = Order("aid", target=officer.name)
        if officer.status == "dying":
            yield Proposal(order, 10, f"{officer.name} will die without first aid.", more=2)
        elif officer.status == "injured":
            yield Proposal(order, 8, f"Get {officer.name} back on duty.")
        elif officer.injuries and now.rules.people.needs_aid(officer):
            yield Proposal(order, 3, f"The wounds of {officer.name} weaken every roll they make.")
    if now.own.crew.health < 0:
        yield Proposal(Order("triage"), now.rules.valuation.health, "Casualties are slowing the crew down.")
    if "braced" not in now.own.effects:
        worth = 3 if now.shields_missing or now.stranded else 1
        yield Proposal(Order("brace"), worth, "With medics posted, the next injury is prevented.")
