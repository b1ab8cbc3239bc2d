"""Gives the orders that a forum voted for, one at a time, so that each can be undone."""

from collections.abc import Iterator

from bridge.bus import Port, Update
from bridge.model.commands import AcceptMission, Choose, Order
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.seats import VIEWER
from bridge.model.text import harmless
from bridge.publishing.ballot import GO_IN, BallotLine, ballot, others_act_first
from bridge.publishing.votes import result
from bridge.views import view_for

# These name a place in a list, where something else may stand by the time that they are given.
_BY_NUMBER = (AcceptMission, Choose)


def _give(port: Port, line: BallotLine) -> Update:
    assert line.command
    if isinstance(line.command, Order) and others_act_first(port.view):
        # It would be taken for that ship's order.
        raise Refusal("Another ship acts first. Give her order, or `autopilot enemies on`, then paste this line again.")
    if isinstance(line.command, _BY_NUMBER):
        now = ballot(view_for(port.view, VIEWER))
        if any(other.command == line.command and other.text != line.text for other in now):
            raise Refusal("An earlier vote has changed what there is to choose from.")
    return port.run("engage") if line.command is GO_IN else port.send(line.command)


def give_votes(port: Port, pasted: str, preview: bool = False) -> Iterator[str | Update]:
    """A line for each winning vote, followed by what its order did. One that is refused does not stop the rest."""
    orders, others, on_offer = result(view_for(port.view, VIEWER), pasted)
    for line in orders:
        vote = harmless(f"[X][{line.task}] {line.text}")
        try:
            yield from (vote,) if preview else (vote, _give(port, line))
        except Refusal as reason:
            yield from (vote, harmless(f"Not given. {reason}"))
    for text in others:
        yield harmless(f"[X] {text}")
        yield harmless(f"That is not on the ballot now, so it is yours to settle.{did_you_mean(text, on_offer)}")
