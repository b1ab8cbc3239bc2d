"""The recorded campaigns in saves/ still replay, read and play on."""

import json

import pytest

from bench.invariants import check
from bench.samples import SAVES
from bridge.campaign.store import Store
from bridge.model.folds import evolve
from bridge.model.state import State
from bridge.system.folders import saves_folder


@pytest.fixture
def sample(shell, rules):
    path = SAVES / f"sample-{rules}.jsonl"
    shell.out("new", "sample", "--from", path)
    return path


def test_it_replays_with_every_invariant_held(sample, rules):
    store, state = Store.open(saves_folder() / "sample.bridge"), State()
    for record in store.records():
        for event in record.events:
            state = evolve(state, event)
        check(state)
    assert state == store.state
    store.close()
    assert (state.rules, state.mission, state.career.won + state.career.lost) == (rules, 4, 3)


def test_it_exports_as_it_was_recorded(shell, sample):
    recorded = sample.read_text(encoding="utf-8").splitlines()
    assert [*map(json.loads, shell.out("export", "sample").splitlines()[1:])] == [*map(json.loads, recorded[1:])]


def test_it_reads_as_a_story_and_plays_on(shell, sample):
    story = shell.out("log", "sample")
    assert all(f"Mission {number} ends" in story for number in (1, 2, 3))
    assert shell.out("do", "sample", "--as", "solo", "mission 1", "get table mission").endswith("4")
