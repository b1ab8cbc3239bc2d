"""An open campaign: the only writer. It decides a command, plays the computer's replies and stores them all as one."""

from collections.abc import Iterable
from pathlib import Path

from bridge import library
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.log import Entry, Record, RecordKind
from bridge.model.seats import GM
from bridge.model.state import State
from bridge.resolver import Decision, decide
from bridge.rules.authority import check_authority
from bridge.store import Store
from bridge.story import tell
from bridge.views import may_see

_CHANGES = ("order", "reply", "withdrawal")
_NOTES = (cmd.Say, cmd.MarkPost)


class Campaign:
    def __init__(self, store: Store) -> None:
        self.store = store

    @staticmethod
    def create(path: Path, begin: cmd.Begin) -> None:
        Store.create(path, [Record(1, "order", GM, tuple(decide(State(), begin, GM, library.almanac).events))])

    @property
    def state(self) -> State:
        return self.store.state

    def submit(self, command: cmd.Command, seat: str) -> Record:
        """Nothing is seen, and nothing changes, until the record is safely on disk."""
        self.store.lock()
        check_authority(self.state, command, seat)
        if isinstance(command, cmd.Undo):
            return self.store.append("undo", seat, (ev.Undone(self._label("undo")),))
        if isinstance(command, cmd.Redo):
            return self.store.append("redo", seat, (ev.Redone(self._label("redo")),))
        decision = self._decide(command, seat)
        if not decision.events:
            raise Refusal("That would change nothing.")
        return self.store.append(self._kind(command, decision), seat, tuple(decision.events), decision.state)

    def _decide(self, command: cmd.Command, seat: str) -> Decision:
        if not isinstance(command, cmd.Auto):
            decision = decide(self.state, command, seat, library.almanac)
            if isinstance(command, _NOTES) or not (decision.state.fighting or decision.state.stage.fight):
                return decision
        # The pilots are loaded only for a fight.
        from bridge import autoplay

        if isinstance(command, cmd.Auto):
            decision = autoplay.auto(self.state, command, seat)
        replies = autoplay.replies(decision.state)
        return Decision(decision.events + replies.events, replies.state)

    def _kind(self, command: cmd.Command, decision: Decision) -> RecordKind:
        if isinstance(command, _NOTES):
            return "note"
        if isinstance(command, cmd.Respond | cmd.Adjust) and command.call:
            # Other players' orders may have come between, and undo must not take those back with this.
            latest = (event for record in self.store.recent(1) for event in record.events)
            follows = any(isinstance(event, ev.CallChanged) and event.number == command.call for event in latest)
            return "reply" if follows else "order"
        first = decision.events[0]
        if isinstance(first, ev.Answered) and not (isinstance(command, cmd.Auto) and command.scope != "turn"):
            return "withdrawal" if first.withdrawn else "reply"
        return "order"

    def _label(self, kind: RecordKind) -> str:
        """What an undo or a redo is about, in words that anyone may read."""
        public = [event for record in self.store.step(kind) for event in record.events if not event.secret]
        endings = [event for event in public if isinstance(event, ev.MissionEnded)]
        openings = sorted(public[:8], key=lambda event: not isinstance(event, ev.OrderGiven | ev.Briefed))
        for event in endings + openings:
            if isinstance(event, ev.Briefed):
                return event.title
            if line := tell(event, self.state.ship):
                return line.text.rstrip(".")
        return "the last order"

    def entries(self, records: Iterable[Record], seat: str, standing: set[int] | None = None) -> Iterable[Entry]:
        """What a seat may see of those records. With `standing`, the ones that were undone are marked."""
        badge = self.state.badge(seat)
        for record in records:
            undone = standing is not None and record.kind in _CHANGES and record.seq not in standing
            yield from (Entry(record.seq, event, undone) for event in record.events if may_see(event, badge))
