"""Two campaigns that differ only in what the GM has prepared are the same to everyone else."""

from random import Random

import pytest
from msgspec.structs import replace

from bridge import content
from bridge.bus import Bus
from bridge.campaign import library
from bridge.campaign.replay import Recording
from bridge.language.verbs import verbs
from bridge.model import events as ev
from bridge.model.commands import Import
from bridge.model.errors import Refusal
from bridge.net.plain_text import result_text
from bridge.story.transcript import transcript
from tests.support import family

WATCHERS = ("solo", "viewer", "Suvi Okoro", "Imre Dask")
PREPARATION = (
    "secret The envoy lies", "stage Ambush: The envoy lies", "in Ambush trait Smoke", "npc Assassin as guard",
    "in Ambush npc Envoy as guard", "set Assassin security 4", "dismiss Assassin", "roll 4cd private", "file",
    "roll Assassin {ratings}", "whisper vashti Psst", "undone",
)  # fmt: skip
BY_THE_GM = (
    "narrate Dust falls", "scene Bridge", "call okoro {ratings}", "roll sorrel {ratings}", "grant", "grant", "decline",
    "alert red", "turn", "engage grain-run", "auto round", "end draw", "roll 3cd",
)  # fmt: skip
BY_PLAYERS = (
    "say Hello", "strike", "status", "orders all", "wings", "requests", "answer", "auto", "roll okoro {ratings}",
    "sheet {name}", "get {name} security", "set okoro name {name}", "ask recruit {name}", "ask flagship {name}",
    "recruit {name}", "flagship {name}", "attack {name}", "roll {name} {ratings}", "dismiss {name}", "reveal {name}",
    "scene {name}", "in {name} trait X", "whisper {name} Hi", "engage impound against {name}", "set {name} security 2",
    "ask set {name} security 2", "help {name}", "autopilot {name}", "fight {name} vs okoro", "place {name} at C3",
)  # fmt: skip
NAMES = ("Assassin", "Assasin", "Envoy", "Ambush", "Nightjar", "A")


def attempt(port, line):
    try:
        return result_text(port.run(line), port.seat)
    except Refusal as refusal:
        return f"Refused: {refusal}"


def prepare(gm, line):
    if line == "file":
        gm.send(Import(ships=(replace(library.vessel("corsair", gm.view.rules), name="Nightjar"),), replace=True))
    elif line == "undone":
        gm.run("stage Slip: Oops")
        gm.run("undo")
    elif not any(name in line for name in gm.view.officers if name in NAMES):
        # Once an officer has the name, the line would be about them, in public.
        attempt(gm, line)


def shown(port):
    completions = [port.complete(f"{verb} ") for verb in verbs(port.view.rules)[::3]]
    return port.view, list(transcript(port.recent(), port.view)), completions


@pytest.mark.parametrize("seed", range(3))
def test_secret_preparation_changes_nothing_for_anyone_else(shell, tmp_path, rules, seed):
    random, ratings = Random(seed), "control security" if family(rules) == "2d20" else "security"
    paths = [tmp_path / "saves" / f"{name}.bridge" for name in ("bare", "prepared")]
    for path in paths:
        Bus.create(path, content.opening(rules, str(seed)))
    with Bus.open(paths[0]) as bare, Bus.open(paths[1]) as prepared:
        tables = [{seat: bus.connect(seat) for seat in ("gm", *WATCHERS)} for bus in (bare, prepared)]
        for table in tables:
            table["gm"].run("set table referee gm")
        for step in range(120):
            prepare(tables[1]["gm"], random.choice(PREPARATION).format(ratings=ratings))
            seat = random.choice(("gm", "gm", *WATCHERS))
            line = random.choice(BY_THE_GM if seat == "gm" else BY_PLAYERS)
            line = line.format(name=random.choice(NAMES), ratings=ratings)
            if seat == "gm" and "flagship" in attempt(tables[0]["gm"], "requests").partition("\n")[0]:
                # To grant that is to show the ship.
                line = "decline"
            one, other = (attempt(table[seat], line) for table in tables)
            assert seat == "gm" or one == other, line
            watcher = WATCHERS[step % len(WATCHERS)]
            assert shown(tables[0][watcher]) == shown(tables[1][watcher]), line
        for seat in WATCHERS:
            one, other = (list(transcript(table[seat].whole_log(), table[seat].view)) for table in tables)
            assert one == other
    for command in ("post", "log", "show"):
        assert shell.out(command, "bare") == shell.out(command, "prepared")
    one, other = map(Recording.read, paths)
    assert [one.at(place)[0] for place in range(len(one))] == [other.at(place)[0] for place in range(len(other))]


@pytest.mark.parametrize("hidden", [True, False])
def test_threat_does_not_give_a_hidden_ship_away(table, hidden):
    table.fight().given_ship("Foe", hidden=hidden, veiled=hidden).act("sweep", side="enemy", dice=[1, 1, 1])
    assert table.one(ev.PoolChanged).why == ("" if hidden else "banked by the GM")
