"""The pages of rules say what the product does."""

import re
from pathlib import Path

import pytest

from bridge.rules.registry import rule_set
from tests.support import Game

DOCS = Path(__file__).parents[2] / "docs"
FIRST, SECOND = ((DOCS / name).read_text(encoding="utf-8") for name in ("rules.md", "second-edition.md"))
MANUAL = FIRST + SECOND


@pytest.mark.parametrize(("command", "printed"), re.findall(r"^\$ bridge-console (.*)\n(.*)$", MANUAL, re.MULTILINE))
def test_its_examples(shell, command, printed):
    assert shell.out(*command.split()) == printed


@pytest.mark.parametrize("line", re.findall(r"`(set table .*?)`", MANUAL))
def test_its_house_rules(line):
    assert Game().do(line).state.house != Game().state.house


def test_it_names_each_of_the_crews_orders_that_rolls(rules):
    kinds, page = rule_set(rules).orders.kinds, SECOND if rules == "2d20-2e" else FIRST
    rolling = {key for key, kind in kinds.items() if kind.rolls and kind.station and kind.given_by != "npc"}
    first_cells = re.findall(r"^\| (`[^|]*)", page, re.MULTILINE)
    assert rolling <= set(re.findall(r"`(\w+)`", "".join(first_cells)))


@pytest.mark.parametrize(("rules", "heading"), [("2d20", "First edition"), ("2d20-2e", "Second edition")])
def test_it_names_each_action_of_an_edition(rules, heading):
    page = (DOCS / "conflict.md").read_text(encoding="utf-8")
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    assert [key for key in rule_set(rules).people.actions if f"`{key}" not in section] == []
