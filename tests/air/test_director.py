"""Whole fights played through the director, on a clock of the test's own."""

import re
from itertools import pairwise
from math import inf

import pytest
from msgspec.structs import replace

from bridge import pilots, resolver
from bridge.bus import Bus
from bridge.model import events as ev
from bridge.model.commands import Answer, Ballot, CountPoll, OpenPoll, Order, SettlePoll
from bridge.net.air.delay import DelayLine, Held
from bridge.net.air.polling import PollState
from bridge.ui.viewscreen.bulletin import bulletin
from bridge.ui.viewscreen.director import Director
from bridge.ui.viewscreen.moment import Moment, Showing
from bridge.ui.viewscreen.pages import Pager
from bridge.ui.viewscreen.screen import COMPACT, FULL
from tests.air.stage import create, drawn


class Show:
    """Keeps each frame that was given out landed, with the time."""

    def __init__(self, bus):
        self.bus, self.gm, self.director = bus, bus.connect("gm"), Director()
        self.now, self.frames, self.events, self.given = 0.0, [], [], {}
        self.delayed = DelayLine()
        bus.connect("viewer", self._hear)

    def _hear(self, update):
        if update.entries:
            self.events += [entry.event for entry in update.entries]
            self.given[update.entries[0].seq] = self.now
            self.delayed.hold(Held(self.now, update, PollState(), self.bus.settled))
            for held in self.delayed.release(self.now):
                self.director.add(held.moments(), self.now)

    def play(self, order, seconds=inf):
        (self.gm.run if isinstance(order, str) else self.gm.send)(order)
        until = self.now + seconds
        while self.now < until:
            frame = self.director.frame(self.now)
            if frame.progress == 1 and (not self.frames or self.frames[-1].number != frame.number):
                self.frames.append(frame)
            if self.director.due() == inf == until:
                self.now += 10
                return
            self.now = min(until, max(self.now + 0.001, self.director.due()))


@pytest.fixture
def show(tmp_path, rules):
    with Bus.open(create(tmp_path / "c.bridge", rules)) as bus:
        yield Show(bus)


def attacks(events):
    order = None
    for event in events:
        order = event if isinstance(event, ev.OrderGiven) else order
        if isinstance(event, ev.Rolled) and order and order.attack:
            yield event
            order = None


@pytest.mark.parametrize(
    ("scenario", "order", "seconds", "size"),
    [
        ("grain-run", "auto", 20, FULL),
        ("matter-of-honour", "auto", 3, FULL),
        ("wasps-nest", "auto", 0.2, COMPACT),
        ("cold-wake", "auto all", 0.2, FULL),
    ],
)
def test_every_attack_hit_breach_and_ending_of_a_fight_is_seen_in_good_time(show, scenario, order, seconds, size):
    show.play(f"engage {scenario}", seconds)
    while show.gm.view.fighting:
        show.play(order, seconds)
    show.play("say That is that")
    moments = [frame.moment for frame in show.frames]
    rolls = list(attacks(show.events))
    assert len(rolls) > 2
    for roll in rolls:
        moment = next(each for each in moments if each.roll and each.roll.roll == roll)
        header, *rows = (row[8:44] for row in drawn(moment, COMPACT).splitlines()[15:22])
        assert ("HIT" if roll.outcome.passed else "MISS") in header.split()[-1:] + rows[0].split()[-1:]
        numbers = (int(number) for number in re.findall(r"(?<![-+\d])\d+", " ".join(rows)))
        assert all(die.face in numbers for die in roll.outcome.dice), "the faces, in order"
        assert f"{roll.outcome.successes} success" in drawn(moment, size)
    vital = [event for event in show.events if isinstance(event, ev.Struck | ev.Breached | ev.EncounterEnded)]
    seen = [entry.event for moment in moments for entry in moment.own]
    assert [event for event in seen if isinstance(event, ev.Struck | ev.Breached | ev.EncounterEnded)] == vital
    ended = [moment for moment in moments if moment.view.encounter and moment.view.battle.ending]
    assert ended[0].has(ev.EncounterEnded) and not any(moment.roll for moment in ended)
    assert ended[0].view.battle.ending.text.split()[0] in drawn(ended[0], size)
    for moment in (each for each in ended if each.has(ev.Remarked)):
        assert moment.view.battle.ending.text.split()[0] in drawn(moment)
        assert f"{moment.own[0].event.who.upper()}: “" in drawn(moment)
    assert max(frame.began - show.given[frame.moment.seq] for frame in show.frames) < 5.2
    if seconds == 20:
        assert min(after.began - before.began for before, after in pairwise(show.frames)) > 0.7


@pytest.mark.parametrize("then", ["auto", "end loss", "strike"])
def test_a_narration_that_gives_way_comes_back_with_its_later_pages_unless_it_is_over(show, then):
    show.play("engage grain-run")
    show.play(f"narrate {'The long hull turns against the stars. ' * 50}FINIS", 1)
    narration = show.frames[-1]
    show.play("auto", 5.1)
    assert show.frames[-1].moment.seq > narration.moment.seq
    if then == "strike":
        show.director.strike(narration.moment.seq)
    show.play("auto" if then == "strike" else then)
    last = show.frames[-1]
    assert (last.moment.seq == narration.moment.seq) == (then == "auto")
    if then == "auto":
        assert last.moment.view == show.frames[-2].moment.view and "FINIS" in drawn(last.moment, seconds=85)


def test_chat_chooses_a_mission_over_the_chart_and_a_journey_is_not_told_as_its_drills(show):
    for order in ("say Welcome", "drill"):
        show.play(order)
    assert show.director.frame(show.now).moment.focus == "training"
    show.play(OpenPoll("Which mission?", (Ballot("One"), Ballot("Two")), 5, binding=True))
    assert show.director.frame(show.now).moment.focus == "voyage"
    for order in ("turn", "plan crew combat", "mission 1"):
        show.play(order)
    show.frames, show.events = [], []
    show.play("turn 9")
    assert any(isinstance(event, ev.Drilled) for event in show.events)
    assert show.frames and not any(frame.moment.has(ev.Rolled) for frame in show.frames)


def test_the_phone_and_the_picture_have_an_events_text_from_the_moment_it_is_told(show):
    while not show.gm.view.incident:
        show.play("auto all" if show.gm.view.fighting else "auto next")
    words = " ".join(show.gm.view.incident.text.split()[:3])
    show.play("say What now?")
    moments = [frame.moment for frame in show.frames]
    told = next(place for place, moment in enumerate(moments) if moment.has(ev.IncidentTold))
    assert moments[told - 1].seq == moments[told].seq
    for place, moment in enumerate(moments):
        story = bulletin(Showing(moment, 1, Pager()), 0)
        assert (words in drawn(moment), words in str(story), bool(story["choices"])) == (place >= told,) * 3


@pytest.mark.parametrize(("option", "has_plot"), [("Impulse to C3", True), ("Fire", False)])
def test_a_poll_between_zones_leaves_the_plot_in_sight(show, option, has_plot):
    show.play("engage grain-run")
    show.play(OpenPoll("What now?", (Ballot(option), Ballot("Hail them")), 5))
    picture = drawn(show.director.frame(show.now).moment)
    assert option in picture and ("E4" in picture, "SHIP'S LOG" in picture) == (has_plot, not has_plot)


def test_at_an_easy_pace_a_roll_comes_before_its_effect_and_each_can_be_read(show):
    show.play("engage matter-of-honour")
    hits = []
    while show.gm.view.fighting:
        show.frames = []
        show.play("auto")
        moments = Held(0, show.gm.latest, PollState(), show.bus.settled).moments()
        assert all(after.began - before.began > 0.9 for before, after in pairwise(show.frames))
        if len(moments) <= 5 and not any(moment.is_passage for moment in moments[:-1]):
            assert len(show.frames) >= len(moments)
        shots = [frame for frame in show.frames if frame.moment.roll and frame.moment.roll.shot]
        hits += [pair for pair in pairwise(shots) if pair[1].moment.roll.damage and not pair[0].moment.roll.damage]
    roll, effect = next(pair for pair in hits if not pair[1].moment.has(ev.Rolled))
    victim = effect.moment.roll.shot
    assert roll.moment.roll.roll == effect.moment.roll.roll and not roll.moment.roll.strikes
    assert roll.moment.view.vessels[victim] != effect.moment.view.vessels[victim]
    assert f"FOR {effect.moment.roll.damage}" in drawn(effect.moment)


def test_a_roll_after_the_ending_is_shown_without_it(show):
    for order in ("engage grain-run", "end loss"):
        show.play(order)
    assert "DEFEAT" in drawn(Moment(show.frames[-1].moment.view, show.frames[-1].moment.recent[:1]))
    show.play(f"roll {'7d' if show.gm.view.rules == 'd10' else 'captain presence command'} for Falling beam")
    rolled = [drawn(frame.moment) for frame in show.frames if frame.moment.roll]
    assert rolled and all("FALLING BEAM" in picture and "DEFEAT" not in picture for picture in rolled)


def test_a_hit_keeps_its_dice_through_the_votes_on_what_to_spend(show):
    show.play("engage matter-of-honour")
    voted = 0
    while show.gm.view.fighting:
        command = pilots.recommend(show.gm.view).command
        if isinstance(command, Answer):
            voted += 1
            show.play(OpenPoll("What now?", (Ballot("One"), Ballot("Two")), 5, binding=True))
            show.play(CountPoll((0, 0)))
            command = SettlePoll(0, command)
        show.play(replace(command, stepwise=True) if isinstance(command, Order) else command)
    hits = [frame.moment for frame in show.frames if frame.moment.has(ev.Struck)]
    assert voted and hits and all(moment.roll and moment.roll.shot for moment in hits)


def test_a_wound_keeps_its_dice_through_a_players_decisions_and_another_roll(show):
    ratings = "7d" if show.gm.view.rules == "d10" else "Vashti reason science"
    for order in ("scene The vault", "npc Warden as guard", "fight Imre vs Warden"):
        show.play(order)
    while not any(isinstance(event, ev.Wounded) for event in show.events):
        if show.gm.view.scene.fight.acted:
            show.play("fight pass Warden")
        show.play("attack Warden by Imre step")
        while show.gm.view.calls:
            show.play(f"roll {ratings} for Elsewhere")
            call = next(iter(show.gm.view.calls))
            show.play(Answer(resolver.prompts_for(show.gm.view, "gm")[0].default, call=call))
    wound = next(frame.moment for frame in show.frames if frame.moment.has(ev.Wounded))
    assert wound.roll.roll.who == "Imre Dask"
