"""A rule set from outside the product plays, with no change to shared code and no word of another game."""

import re
from pathlib import Path

import pytest

from bridge import content
from bridge.bus import Bus
from bridge.content.locations import STOCK
from bridge.system.folders import campaign_path
from tests.support.walk import walk
from tests.toy import ruleset

FOREIGN = re.compile(
    r"\b(Momentum|Threat|Determination|Complications?|Power|Resistance|Stress|Focus(es)?|Talents?|Difficulty"
    r"|Attribute|Discipline|[Cc]hallenge dice|[Ss]ubskills?|(bonus|negative) effects?|d20s?|d10s?|2d20"
    r"|momentum|threat|determination|focus(es)?|talents?|Values|Versatile|High Yield)\b"
)
SCENARIOS = [path.stem for path in sorted((STOCK / "scenarios").glob("*.toml"))]


def assert_native(text):
    # That is one of the stock officers' specialities.
    assert "()" not in text and ", ," not in text
    assert [line for line in text.replace("Threat analysis", "").splitlines() if FOREIGN.search(line)] == []


@pytest.fixture
def do(shell):
    Bus.create(campaign_path("saga"), content.opening("toy", "1"))
    return lambda *orders: shell.out("do", "saga", *orders)


def test_it_is_small():
    assert len(Path(ruleset.__file__).read_text(encoding="utf-8").splitlines()) < 200


def test_its_own_order_mends_its_own_gauge(do, shell):
    do("engage impound")
    most = int(do("get ship timbers-now"))
    assert shell.error("do", "saga", "caulk").endswith("Every seam is tight.")
    do("set ship timbers-now 5")
    assert "caulk" in do("orders") and "Mend two Timbers." in do("help caulk")
    assert "3 sixes, needing 1" in do("caulk faces 6,5,2")
    assert do("get ship timbers-now") == "7" and f"Timbers 7/{most}" in do("status")


def test_it_has_only_the_orders_and_pools_that_it_lists(do, shell):
    do("engage impound")
    for line in ("power", "ram", "bank 1", "roll 3cd", "award captain", "fire buy 1", "get table momentum"):
        assert shell.error("do", "saga", line)


@pytest.mark.parametrize("line", ["status", "orders", "help", "help fire", "help roll", "sheet captain", "sheet ship"])
@pytest.mark.parametrize("fighting", [False, True])
def test_reports_use_its_words(do, line, fighting):
    if fighting:
        do("engage impound", "fire", "move C2")
    assert_native(do(line))


def test_get_and_set_know_its_ratings(do, shell):
    assert do("set captain wits 5", "get captain wits").endswith("5")
    assert "from 1 to 5" in shell.error("do", "saga", "set captain wits 6")
    for who in ("captain", "ship", "table", "crew"):
        assert_native(shell.error("do", "saga", f"get {who} zzzz"))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_autopilot_plays_each_stock_encounter_to_its_end(do, shell, scenario):
    played = do(f"engage {scenario}", "auto all")
    assert "sixes" in played and do("get table result") in ("win", "loss", "draw")
    for text in (played, do("status"), *(shell.out(command, "saga") for command in ("log", "post", "sheet"))):
        assert_native(text)


def test_a_stored_campaign_reopens_in_the_middle_of_a_roll(do, shell):
    do("engage impound", "set table referee gm", "fire step")
    assert "Roll" in do("orders")
    assert "for 3: Timbers" in do("answer roll faces 6,6,6")
    assert shell.run("check", "saga")[0] == 0


def test_the_autopilot_flies_a_mission(do):
    for _ in range(60):
        assert_native(do("auto next"))
        if do("get table mission") == "2":
            return
    pytest.fail("The mission never ends")


@pytest.mark.parametrize("seed", range(2))
def test_a_table_finds_no_dead_end(seed):
    walk("toy", seed)


@pytest.mark.parametrize("path", sorted(STOCK.glob("vessels/*.toml")), ids=lambda path: path.stem)
def test_a_users_vessel_stays_valid(tmp_path, path):
    own = tmp_path / "own.toml"
    own.write_bytes(path.read_bytes())
    assert content.check_file(own) == "vessel"
    assert content.vessel(str(own), "d10").ratings
