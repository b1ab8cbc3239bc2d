"""docs/rules.md says what the product does."""

import re
from pathlib import Path

import pytest

from bridge.rules.registry import every_order
from tests.support import Game

MANUAL = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("command", "printed"), re.findall(r"^\$ bridge-console (.*)\n(.*)$", MANUAL, re.MULTILINE))
def test_its_examples(shell, command, printed):
    assert shell.out(*command.split()) == printed


@pytest.mark.parametrize("line", re.findall(r"`(set table .*?)`", MANUAL))
def test_its_house_rules(line):
    assert Game().do(line).state.house != Game().state.house


def test_it_names_each_of_the_crews_orders_that_rolls():
    rolling = {key for key, kind in every_order().items() if kind.rolls and kind.station and kind.given_by != "npc"}
    assert rolling <= set(re.findall(r"^\| `(\w+)`", MANUAL, re.MULTILINE))
