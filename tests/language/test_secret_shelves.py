"""The names of a GM's own scenarios and ships never reach a player."""

import shutil

import pytest

from bridge import language
from bridge.campaign import library
from bridge.content.locations import STOCK
from bridge.system.folders import config_folder
from tests.support import Game


@pytest.fixture
def table():
    for shelf, stock in (("scenarios", "cold-wake"), ("vessels", "corsair")):
        (config_folder() / shelf).mkdir(parents=True)
        shutil.copy(STOCK / shelf / f"{stock}.toml", config_folder() / shelf / "traitor.toml")
    return Game().given_house(referee="gm")


@pytest.mark.parametrize("line", ["engage ", "engage cold-wake against ", "place Foe as "])
def test_by_completion(table, line):
    assert line + "traitor" in language.complete(line, table.state, library, "gm")
    assert language.complete(line, table.state, library, "Ada") == []
    assert "traitor" not in str(language.complete("sheet x as ", table.state, library, "Ada"))


@pytest.mark.parametrize(
    "line",
    [
        "engage",
        "engage traito0",
        "engage cold-wake against zzz",
        "place Foe as traito0 at C3",
        "poll Which? | a | :engage traito0",
    ],
)
def test_by_a_refusal(table, line):
    assert "traitor" not in table.fight().refusal(line, seat="Ada")
