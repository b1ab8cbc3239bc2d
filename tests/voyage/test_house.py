"""Each house rule and switch changes what it says."""

import pytest

from bridge.model import events as ev
from bridge.model.errors import Refusal
from tests.voyage.kit import Voyage


def refused(game, *orders):
    try:
        game.do(*orders, seat="solo")
    except Refusal:
        return True
    return False


# A rule, a value for it, something to play, and what comes of that by default and with the value.
FIGURES = [
    ("prices", "3,3,3,3,3,3,3", lambda g: g.do("train crew combat").state.training_pool, 499, 497),
    ("negative-prices", "5,4", lambda g: g.do("set crew morale -1", "train crew morale").state.training_pool, 499, 496),
    ("crew-skill-limit", 5, lambda g: refused(g.set("crew", combat=4), "train crew combat"), True, False),
    ("crew-total-limit", 1, lambda g: refused(g, "train crew combat", "train crew repair"), False, True),
    ("skill-limit", 3, lambda g: refused(g.set("Hob", science=3), "train Hob science"), False, True),
    (
        "officer-total-limit",
        9,
        lambda g: (refused(g, "train Hob science"), refused(g, "train Ada science")),
        (0, 0),
        (1, 0),
    ),
    (
        "captain-total-limit",
        9,
        lambda g: (refused(g, "train Hob science"), refused(g, "train Ada science")),
        (0, 0),
        (0, 1),
    ),
    ("dice-a-mission", 1, lambda g: refused(g, "train Hob science", "train Hob command"), False, True),
    ("crew-dice-a-mission", 0, lambda g: refused(g, "train crew combat"), False, True),
    ("officer-wait", 0, lambda g: len(g.do("train Hob science").all(ev.DieLanded)), 0, 1),
    ("crew-wait", 0, lambda g: g.do("train crew combat", "mission end").get("crew", "combat"), 0, 1),
    ("drill-limit", 501, lambda g: refused(g, "drill"), True, False),
    ("idle-limits", "off", lambda g: refused(g, "drill"), True, False),
    ("cruise", "2,2,2,2,2,2,2", lambda g: float(g.set("ship", speed=3).get("ship", "cruise")), 6, 2),
    ("max-cruise", "2,2,2,2,2,2,2", lambda g: float(g.set("ship", speed=3).get("ship", "max-cruise")), 9, 2),
    ("max-rated", "2,2,2,2,2,2,2", lambda g: float(g.set("ship", speed=3).get("ship", "max-rated")), 9.4, 2),
    ("most-pluses", 3, lambda g: refused(g.set("ship", weapons_plus=2), "project weapons"), True, False),
    ("draft-work", 20, lambda g: g.do("project weapons").state.projects["weapons"].needed, 8, 20),
    ("project-supplies", 9, lambda g: g.do("project weapons").state.supplies, 7, 1),
    (
        "review-turns",
        2,
        lambda g: g.do("project weapons drafted", "project weapons submit").state.projects["weapons"].due,
        8,
        3,
    ),
    ("refit-every", 1, lambda g: refused(g.finished(), "mission end", "refit"), True, False),
]
# Each automatic thing, and whether it happened.
SWITCHES = {
    "recovery": lambda g: not g.given_ship(breaches={"engines": 1}).do("turn").own.breaches,
    "healing": lambda g: g.set("crew", health=-1).do("turn 9").get("crew", "health") == 0,
    "morale-drift": lambda g: g.set("crew", morale=2).do("turn 9").get("crew", "morale") < 2,
    "supply-costs": lambda g: g.do("fit Cargo pod", "project weapons").state.supplies < 10,
    "research": lambda g: bool(g.do("turn 9").own.sheet.marks),
    "events": lambda g: bool(g.under_way(1).do("turn").state.incident),
    "idle-limits": lambda g: not g.under_way(0, deadline=2).do("turn 9").state.assignment,
}


@pytest.mark.parametrize(("rule", "value", "play", "usual", "changed"), FIGURES, ids=[row[0] for row in FIGURES])
def test_a_figure(rules, rule, value, play, usual, changed):
    assert play(Voyage(rules).school()) == usual
    assert play(Voyage(rules).school().do(f"set table {rule} {value}")) == changed


@pytest.mark.parametrize("switch", SWITCHES)
@pytest.mark.parametrize(
    ("referee", "setting", "happens"),
    [("computer", "auto", True), ("computer", "off", False), ("gm", "auto", False), ("gm", "on", True)],
)
def test_a_switch_starts_off_under_a_gm(game, switch, referee, setting, happens):
    assert SWITCHES[switch](game.do(f"set table referee {referee}", f"set table {switch} {setting}")) == happens


def test_the_lowest_scoring_face_reaches_drills(d10):
    assert d10.set("table", success_from=4).do("drill").state.training_pool == 5


def test_rules_come_from_a_file_and_the_change_is_an_event(game, tmp_path):
    (tmp_path / "house.toml").write_text("officer-wait = 1\nprices = [1, 1, 1, 1, 1, 1, 1]\n")
    game.set("table", crew_wait=2).do(f'adopt "{tmp_path / "house.toml"}"')
    house = game.one(ev.Edited).house
    assert (house.officer_wait, house.prices[6], house.crew_wait) == (1, 1, 2)
