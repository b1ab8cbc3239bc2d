"""Undo, redo, snapshots, reopening and exports."""

import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from bridge.bus import Bus
from bridge.campaign.store import Store, codec, journal
from bridge.campaign.store.export import export_to, restore
from bridge.model import events as ev
from bridge.model.errors import Refusal
from tests.support.files import records_of, run, state_of

FIGHT = "engage matter-of-honour"


def script(seed):
    lines = ["auto"] * 8 + ["undo", "undo", "redo", "say noted", "roll 3cd", "scan step", "answer", "auto round"]
    return [FIGHT, *random.Random(seed).choices(lines, k=45)]


def attempt(port, line):
    with suppress(Refusal):
        port.run(line)


def played(make, rules, name="voyage"):
    path = make(rules=rules, name=name)
    with Bus.open(path) as bus:
        port = bus.connect("gm")
        for line in script(rules):
            attempt(port, line)
        return path, bus.campaign.state


def faces(events):
    return [[die.face for die in event.outcome.dice] for event in events if isinstance(event, ev.Rolled)]


def test_reopening_after_every_order_equals_unbroken_play(make, rules):
    unbroken, live = played(make, rules)
    path = make(rules=rules, name="broken")
    for line in script(rules):
        with Bus.open(path) as bus:
            attempt(bus.connect("gm"), line)
    assert state_of(path) == live
    assert records_of(path) == records_of(unbroken)


@pytest.mark.parametrize(
    "tampering", ["DELETE FROM snapshots", "UPDATE snapshots SET shape = 1", "UPDATE snapshots SET state = x'00'"]
)
def test_a_snapshot_and_its_tail_equal_a_full_replay(make, rules, tampering):
    path, live = played(make, rules)
    assert state_of(path) == live
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute(tampering).rowcount
    assert state_of(path) == live


@pytest.fixture
def folds(monkeypatch):
    """The events that the store has folded."""
    folded, evolve = [], journal.evolve
    monkeypatch.setattr(journal, "evolve", lambda state, event: folded.append(event) or evolve(state, event))
    return folded


def test_opening_and_undo_fold_only_a_short_tail_even_after_an_upgrade(make, folds, monkeypatch):
    path = make(*[f"set table threat {n}" for n in range(1, 5 * journal.EVENTS_PER_SNAPSHOT)])
    monkeypatch.setattr(codec, "shape", lambda: 1)
    run(path, "say The first write rebuilds the snapshots.")
    with Bus.open(path) as bus:
        port = bus.connect("gm")
        for _ in range(2 * journal.EVENTS_PER_SNAPSHOT):
            folds.clear()
            port.run("undo")
            assert len(folds) < journal.EVENTS_PER_SNAPSHOT
    folds.clear()
    assert state_of(path).pool("threat") and len(folds) < journal.EVENTS_PER_SNAPSHOT


def test_a_change_to_an_event_drops_the_snapshots(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(codec.model.__file__).parent, tmp_path / "model")
    monkeypatch.setattr(codec.model, "__file__", str(copy / "__init__.py"))
    before = codec.shape.__wrapped__()
    (copy / "events" / "ships.py").write_text("")
    assert codec.shape.__wrapped__() != before


def test_undo_and_redo_walk_the_orders_and_the_computers_replies_with_them(make, rules):
    path = make(rules=rules)
    states = [state_of(path)]
    for line in (FIGHT, "rally", "sweep", "fire"):
        run(path, line)
        states.append(state_of(path))
    for line, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            run(path, line)
            assert state_of(path) == state
        with pytest.raises(Refusal, match=f"nothing to {line}"):
            run(path, line)


def test_undo_takes_back_an_order_with_its_prompts(make):
    path = make(FIGHT)
    before = state_of(path)
    run(path, "fire step", "answer threat", "answer roll", "undo")
    assert state_of(path) == before


def test_an_order_that_was_withdrawn_is_not_a_step_to_undo(make):
    path = make(FIGHT)
    before = state_of(path)
    run(path, "rally", "fire step", "answer withdraw", "undo")
    assert state_of(path) == before


def test_notes_stay_nothing_is_deleted_and_a_new_order_clears_redo(make):
    path = make("recruit Ilse")
    run(path, "say Welcome aboard.", seat="solo")
    run(path, "undo", "say Or not.", "redo", "undo", "recruit Oona")
    with pytest.raises(Refusal, match="nothing to redo"):
        run(path, "redo")
    with Bus.open(path) as bus:
        log = [(type(entry.event), entry.undone) for entry in bus.connect("gm").whole_log() if entry.seq > 1]
    kinds = [ev.Recruited, ev.Said, ev.Undone, ev.Said, ev.Redone, ev.Undone, ev.Recruited]
    assert log == [(kind, place == 0) for place, kind in enumerate(kinds)]


def test_a_repeat_after_undo_rolls_the_same_and_another_order_does_not(make, rules):
    path = make(FIGHT, rules=rules)
    first = run(path, "sweep free 3")
    assert run(path, "undo", "say A note moves no dice.", "sweep free 3")[2:] == first
    assert faces(run(path, "undo", "scan free 3"))[0][:5] != faces(first)[0][:5]


def test_buying_a_die_after_undo_changes_no_other_die(make):
    path = make(FIGHT)
    [one, two, ship] = faces(run(path, "sweep"))[0]
    bought = faces(run(path, "undo", "sweep buy 1 threat"))[0]
    assert (bought[:2], bought[3]) == ([one, two], ship)


def test_a_half_made_roll_survives_reopening(make):
    lines = (FIGHT, "fire step", "answer threat", "answer determination", "answer roll", "answer")
    broken = make(name="broken")
    for line in lines:
        run(broken, line)
        assert state_of(broken).pending or line in (FIGHT, "answer")
    assert state_of(broken) == state_of(make(*lines))


def test_an_export_restores_exactly_with_the_dice_to_come(make, rules, tmp_path):
    path, _ = played(make, rules)
    run(path, "undo")
    with closing(Store.open(path)) as store:
        export_to(store, tmp_path / "out.jsonl")
    restore(tmp_path / "out.jsonl", copy := tmp_path / "copy.bridge")
    assert (state_of(copy), records_of(copy)) == (state_of(path), records_of(path))
    lines = ("redo", "roll 20d" if rules == "d10" else "roll 10 3", "undo", "undo")
    assert run(copy, *lines) == run(path, *lines)
    assert state_of(copy) == state_of(path)


def test_a_refusal_changes_nothing(make):
    path = make(FIGHT)
    before = path.read_bytes()
    with pytest.raises(Refusal):
        run(path, "fire buy 3")
    assert path.read_bytes() == before
