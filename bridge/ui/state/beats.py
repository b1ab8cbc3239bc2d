"""Recent events gathered into beats: a roll, its damage or Work dice, and what came of it."""

from collections.abc import Sequence

from msgspec import Struct, field

from bridge.model import events as ev
from bridge.model.log import Entry

FRAMES_A_ROLL = 5


class Beat(Struct):
    """`is_fresh` while its dice have only just been rolled. `shot` is the ship that it attacked.

    `worn` is the resolve that it took from its order's target, and `fate` what it made of the ship that it attacked.
    """

    roll: ev.Rolled
    shot: str
    is_fresh: bool
    effort: ev.EffortRolled | None = None
    is_effort_fresh: bool = False
    strikes: list[ev.Struck] = field(default_factory=list)
    spends: list[ev.Spent] = field(default_factory=list)
    breaches: list[str] = field(default_factory=list)
    order: ev.OrderGiven | None = None
    worn: int = 0
    fate: str = ""

    @property
    def damage(self) -> int:
        """What it did to the ship that it attacked."""
        return sum(strike.damage for strike in self.strikes if strike.ship == self.shot)

    @property
    def is_moving(self) -> bool:
        return self.is_fresh or self.is_effort_fresh


def latest_beats(entries: Sequence[Entry], own_ship: str, fresh_from: int | None) -> list[Beat]:
    """The players' last roll, then the other ships' reply: an attack if there was one."""
    beats = gather(entries, fresh_from)
    ours = [place for place, beat in enumerate(beats) if beat.roll.ship in (own_ship, "")]
    last = max(ours, default=-1)
    replies = [beat for place, beat in enumerate(beats) if place not in ours and (place > last or beat.is_fresh)]
    attacks = [beat for beat in replies if beat.shot]
    return [beats[place] for place in ours[-1:]] + (attacks or replies)[-1:]


def gather(entries: Sequence[Entry], fresh_from: int | None) -> list[Beat]:
    beats: list[Beat] = []
    beat, order = None, None
    for entry in entries:
        event, is_fresh = entry.event, fresh_from is not None and entry.seq >= fresh_from
        match event:
            case ev.OrderGiven():
                beat, order = None, event
            case ev.RoundBegan() | ev.EncounterEnded():
                beat, order = None, None
            case ev.Rolled():
                if order and event.who != order.actor:
                    # A repair party may roll after the round's last order.
                    order = None
                beat = Beat(event, order.target if order and order.attack else "", is_fresh, order=order)
                beats.append(beat)
            case ev.EffortRolled(number=0) if beat and event.ship == beat.roll.ship and not beat.strikes:
                beat.effort, beat.is_effort_fresh = event, is_fresh
            case ev.Spent() if beat and event.ship == beat.roll.ship:
                beat.spends.append(event)
            case ev.Struck() if beat:
                beat.strikes.append(event)
            case ev.Breached() if beat and event.ship == beat.shot:
                beat.breaches.append(event.system)
            case ev.StatusChanged(status="disabled" | "destroyed") if beat and event.ship == beat.shot:
                beat.fate = event.status
            case ev.LevelChanged(level="resolve") if beat and order and event.ship == order.target:
                beat.worn -= event.change
    return beats


def staged(beats: Sequence[Beat], progress: float) -> list[tuple[Beat, float]]:
    """Each beat with its own progress, so that the reply's dice land after ours."""
    moving = [beat for beat in beats if beat.is_moving]
    return [
        (beat, max(0, min(1, progress * len(moving) - moving.index(beat))) if beat.is_moving else 1) for beat in beats
    ]
