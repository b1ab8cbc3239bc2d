"""From format 1, which release 0.1.0 wrote, to format 2."""

from copy import copy

from bridge.campaign.migrations.format_1.events import REWRITES
from bridge.campaign.migrations.format_1.facts import Facts, Json

_SEATS = ("gm", "solo", "viewer")


class Migration:
    def __init__(self) -> None:
        self._facts = Facts()
        self._undone: list[Facts] = []

    def __call__(self, record: Json) -> None:
        facts = self._follow(record["kind"], record["seq"])
        for place, event in enumerate(record["events"]):
            facts.place = place
            if "audience" in event:
                event["audience"] = [_badge(name, facts) for name in event["audience"]]
            if rewrite := REWRITES.get(event["type"]):
                rewrite(event, facts)

    def _follow(self, kind: str, seq: int) -> Facts:
        """Moves through the history as the record did. Returns the facts of the order that it is about."""
        facts = self._facts
        if kind == "undo":
            self._undone.append(facts)
            self._facts = facts.before or facts
        elif kind == "redo" and self._undone:
            self._facts = facts = self._undone.pop()
        elif kind in ("order", "reply", "withdrawal"):
            self._undone.clear()
            built_on, facts = facts, copy(facts)
            facts.seq, self._facts = seq, facts
            if kind == "order":
                facts.before, facts.first = built_on, seq
            elif kind == "withdrawal" and (earlier := built_on.before):
                facts.before, facts.first = earlier.before, earlier.first
        return facts


def _badge(addressed: str, facts: Facts) -> str:
    """Format 1 addressed an officer by their name at the time, and the count of those who had given it up."""
    name = addressed.partition("\n")[0]
    return name if name in _SEATS else facts.badges.get(name, "")
