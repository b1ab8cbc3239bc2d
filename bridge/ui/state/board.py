"""One moment of a campaign as a seat sees it, with all that screens derive from it worked out at most once."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from bridge import pilots, readouts, resolver, story
from bridge.model import events as ev
from bridge.model.commands import Answer, Order
from bridge.model.log import Entry
from bridge.model.offers import Offer, Prompt
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.readouts import scene
from bridge.readouts.preview import Preview, preview
from bridge.readouts.round import Turn, strip
from bridge.ui.state.beats import Beat, latest_beats
from bridge.ui.state.recent import Recent

T = TypeVar("T")


class Recommendation(NamedTuple):
    offer: Offer
    reason: str
    determined: Offer | None = None
    """The same with Determination, where the autopilot would spend it. Enter alone never does."""


# Seats whose views are equal share what follows from the view alone.
_PLANS: Recent[dict[Hashable, Any]] = Recent(4)


def _once(known: dict[Hashable, Any], key: Hashable, work_out: Callable[[], T]) -> T:
    if key not in known:
        known[key] = work_out()
    found: T = known[key]
    return found


class Board:
    def __init__(self, view: View, recent: Sequence[Entry], fresh: Sequence[Entry] = ()) -> None:
        """`recent` is the last few orders' entries, and `fresh` those of the one that has just been given."""
        self.view = view
        began = [place for place, entry in enumerate(recent) if isinstance(entry.event, ev.Briefed)]
        self.recent = recent[max(began, default=0) :]
        self.fresh = fresh
        self.contents = view, self.recent, fresh
        """All that it holds, by which two seats' boards are compared."""
        self._plans = _PLANS.get(view, dict)
        self._remembered: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, work_out: Callable[[], T]) -> T:
        return _once(self._remembered, key, work_out)

    @cached_property
    def acting(self) -> Vessel | None:
        """The ship that may give an order now."""
        return None if self.view.pending else readouts.acting(self.view)

    @cached_property
    def due(self) -> list[str]:
        return scene.due(self.view)

    @property
    def offers(self) -> list[Offer]:
        return self.offers_for("")

    def offers_for(self, officer: str, kinds: tuple[str, ...] = ()) -> list[Offer]:
        """The orders as that officer would give them, whoever stands their stations. `kinds` keeps only those."""
        return _once(self._plans, ("offers", officer, kinds), lambda: resolver.legal_orders(self.view, kinds, officer))

    @cached_property
    def prompt(self) -> Prompt | None:
        return resolver.prompt(self.view)

    def prompts(self, seat: str) -> list[Prompt]:
        return self.remember(("prompts", seat), lambda: resolver.prompts_for(self.view, seat))

    @cached_property
    def npc_recommendation(self) -> Recommendation | None:
        """What the computer would do with the other ship whose turn it is."""
        command = pilots.next_command(self.view)
        if not isinstance(command, Order):
            return None
        offer = self.offer(command)
        return Recommendation(offer, f"The computer's choice for {offer.ship}.")

    def recommendation(self, officer: str = "") -> Recommendation | None:
        """The best order for that officer, or for the whole bridge."""

        def work_out() -> Recommendation | None:
            among = frozenset([officer]) if officer else None
            advice = pilots.recommend(self.view, among) if self.acting else None
            if advice and isinstance(advice.command, Order):
                return self._advised(advice.command, advice.reason)
            return None

        return _once(self._plans, ("recommendation", officer), work_out)

    def _advised(self, order: Order, reason: str) -> Recommendation:
        if not order.boost.determination:
            return Recommendation(self.offer(order), reason)
        thrifty = replace(order, boost=replace(order.boost, determination=False))
        return Recommendation(self.offer(thrifty), reason, self.offer(order))

    @cached_property
    def suggestion(self) -> tuple[str, str]:
        """The key of the best answer to the pending decision, and why."""
        advice = _once(self._plans, "suggestion", lambda: pilots.recommend(self.view))
        return (advice.command.choice, advice.reason) if advice and isinstance(advice.command, Answer) else ("", "")

    @cached_property
    def contacts(self) -> list[Vessel]:
        """The other ships on the map, enemies still in the fight first."""
        others = [vessel for vessel in self.view.vessels.values() if vessel.name != self.view.ship and vessel.present]
        return sorted(others, key=lambda vessel: (not vessel.active, vessel.side != "enemy"))

    @cached_property
    def turns(self) -> list[Turn]:
        """The turns of this round, in order."""
        return _once(self._plans, "turns", lambda: strip(self.view))

    @cached_property
    def beats(self) -> list[Beat]:
        return latest_beats(self.recent, self.view.ship, self.fresh[0].seq if self.fresh else None)

    @cached_property
    def lines(self) -> list[story.LogLine]:
        """The story without its bookkeeping, but with the table's chat and minor actions."""
        told = ((entry.event, line) for entry in self.recent for line in self.told([entry]))
        return [line for event, line in told if line.tone != "quiet" or _is_worth_a_line(event)]

    @cached_property
    def remark(self) -> story.LogLine | None:
        """What an officer has just said."""
        return next(iter(self.told([entry for entry in self.fresh if isinstance(entry.event, ev.Remarked)])), None)

    def harm_since(self, officer: str) -> list[story.LogLine]:
        """What has struck our ship since that officer last took a turn, as far back as `recent` goes."""
        harm: list[Entry] = []
        for entry in self.recent:
            event = entry.event
            if isinstance(event, ev.OrderGiven) and event.actor == officer and event.takes == "turn":
                harm.clear()
            elif isinstance(event, ev.Struck | ev.Breached) and event.ship == self.view.ship:
                harm.append(entry)
        return self.told(harm)

    def told(self, entries: Sequence[Entry]) -> list[story.LogLine]:
        told = (story.tell(entry.event, self.view) for entry in entries if not _is_routine(entry.event))
        return [line for line in told if line]

    @cached_property
    def alert(self) -> str:
        return readouts.alert(self.view)

    @property
    def whereabouts(self) -> str:
        view = self.view
        if view.tour.is_over:
            return f"{view.ship}, whose tour is over"
        if view.fighting:
            return f"{view.battle.title}, round {view.battle.round}"
        if view.encounter and view.turn == 1 and not view.assignment:
            return f"After {view.battle.title}"
        return f"{view.scene.title or view.ship}, mission {view.mission}, turn {view.turn}"

    def saw(self, kind: type[ev.Event]) -> bool:
        """Whether the last command brought an event of this kind."""
        return any(isinstance(entry.event, kind) for entry in self.fresh)

    def offer(self, order: Order) -> Offer:
        return resolver.Planner(self.view).offer(order)

    def preview(self, offer: Offer) -> Preview:
        return _once(self._plans, ("preview", repr(offer.order)), lambda: preview(self.view, offer))

    def chance(self, offer: Offer) -> float | None:
        odds = resolver.odds(self.view, offer)
        return odds.success if odds else None

    def title(self, offer: Offer) -> str:
        return readouts.order_title(self.view, offer.ship, offer.order)


def _is_worth_a_line(event: ev.Event) -> bool:
    return isinstance(event, ev.Said) or (isinstance(event, ev.OrderGiven) and event.takes == "minor")


def _is_routine(event: ev.Event) -> bool:
    """A short log leaves dice to the dice panel, unless they are all that an order came to."""
    return isinstance(event, ev.EffortRolled) or (isinstance(event, ev.Rolled) and event.outcome.passed)
