import json

import pyte
import pytest

from bridge.bus import Bus
from bridge.campaign.replay import Recording
from tests.air.stage import SEED, create

ORDERS = (
    "say Opening",
    "engage first-contact",
    "secret A spy",
    "auto all",
    "engage grain-run",
    "auto",
    "undo",
    "say End",
)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return create(tmp_path_factory.mktemp("replay") / "c.bridge", "2d20", *ORDERS)


def test_a_recording_ends_where_the_campaign_stands_and_cuts_a_whole_fight_into_steps(path):
    recording = Recording.read(path)
    with Bus.open(path) as bus:
        assert recording.at(len(recording) - 1)[0] == bus.connect("viewer").view
    fight = recording.encounter(1)
    assert len(fight) > 4
    assert [fight.at(place)[0].fighting for place in range(len(fight))] == [True] * (len(fight) - 1) + [False]
    assert recording.encounter(-1).at(0)[0].battle.name == "grain-run"


def test_a_cast_is_the_viewers_picture(path, tmp_path, shell):
    cast = tmp_path / "out.cast"
    shell.out("replay", str(path), "--cast", str(cast), "--compact")
    header, *events = map(json.loads, cast.read_text(encoding="utf-8").splitlines())
    assert (header["version"], header["width"], header["height"]) == (2, 80, 24)
    assert [event[0] for event in events] == sorted(event[0] for event in events)
    assert len([event for event in events if event[1] == "m"]) == 2
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(output := "".join(data for _, kind, data in events if kind == "o"))
    assert "GM: End" in "".join(screen.display)
    assert "spy" not in output and SEED not in output


def test_bad_arguments_are_refused_and_harm_nothing(path, tmp_path, shell):
    before = path.read_bytes()
    assert "1: " in shell.error("replay", str(path), "--encounter", "3")
    assert '"last"' in shell.error("replay", str(path), "--encounter", "x", status=2)
    assert "not a .cast file" in shell.error("replay", str(path), "--cast", str(path))
    assert "cannot be written" in shell.error("replay", str(path), "--cast", str(tmp_path / "no" / "a.cast"))
    assert "needs a terminal" in shell.error("replay", str(path))
    assert "--speed" in shell.error("replay", str(path), "--speed", "nan", status=2)
    assert path.read_bytes() == before
