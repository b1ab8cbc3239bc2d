from typing import get_args

import pytest

from bridge import content
from bridge.content.files import VesselFile, WeaponFile
from bridge.model import scenario
from bridge.model.sheets import Mount
from bridge.pilots.temperaments import DOCTRINES
from bridge.rulesets.qualities import QUALITIES


def test_the_examples_are_sound_and_can_be_played(shell, config, examples, rules):
    paths = config / "scenarios" / "toll-bridge.toml", config / "vessels" / "heron.toml", config / "mine.toml"
    for path, text in zip(paths, examples, strict=True):
        path.write_text(text)
    assert [content.check_file(path) for path in paths] == ["scenario", "vessel", "story file"]
    assert "Heron" in shell.out("simulate", "toll-bridge", "--ship", "heron", "--rules", rules, "--runs", "2")


@pytest.mark.parametrize(
    "struct",
    [
        getattr(scenario, name)
        for name in ("Scenario", "Goal", "Condition", "Placement", "ExtendedTask", "Trigger", "Blow")
    ]
    + [VesselFile, WeaponFile],
)
def test_every_key_is_in_the_manual(manual, struct):
    marks = ("`{}`", "`[[{}]]`", "`{}.", "`{} = ")
    assert [key for key in struct.__struct_fields__ if not any(mark.format(key) in manual for mark in marks)] == []


def test_every_word_and_stock_vessel_is_in_the_manual(manual):
    words = [word for kind in (scenario.ShipState, scenario.Terrain, Mount) for word in get_args(kind)]
    assert [word for word in (*words, *QUALITIES, *content.vessel_names()) if f"`{word}`" not in manual] == []


def test_the_manual_gives_each_captains_nerve(manual):
    for name, character in DOCTRINES.items():
        [row] = [line for line in manual.splitlines() if line.startswith(f"| `{name}` |")]
        assert f"| {f'{character.nerve:.0%}' if character.ways_out else 'never'} |" in row
