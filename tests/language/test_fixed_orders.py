"""The orders whose names and meanings users script against."""

import pytest

from bridge.language.encounter import write_order
from bridge.language.verbs import verbs
from bridge.model import events as ev
from bridge.model import limits
from bridge.model.scenario import Placement
from bridge.model.seats import RESERVED_NAMES
from bridge.model.sheets import Officer
from bridge.resolver import Planner, legal_orders
from tests.support import Game, family


@pytest.fixture
def game(rules):
    return Game(rules)


@pytest.fixture
def do(shell, rules):
    shell.out("new", "saga", "--rules", rules, "--seed", 1)
    return lambda *orders: shell.out("do", "saga", *orders)


@pytest.mark.parametrize("verb", ["say", "secret"])
def test_text_is_the_rest_of_the_line_as_typed(game, verb):
    text = 'She said "no,  Never [b]faces 3[/b] \\ for 5cd'
    said = game.do(f"{verb.upper()} {text}").one(ev.Said)
    assert (said.text, said.secret) == (text, verb == "secret")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("table pool", "12"),
        ("table turn", "7"),
        ("table mission", "3"),
        ("table referee", "gm"),
        ("captain engineering", "5"),
        ("Tam science", "0"),
        ("crew morale", "-2"),
        ("crew repair", "3"),
        ("ship scale", "6"),
        ("ship shields", "5"),
        ("ship shields-now", "2"),
        ("ship facilities", "2"),
        ("Plover speed", "7"),
    ],
)
def test_get_prints_the_bare_value_that_set_gave(game, field, value):
    assert game.do(f"set {field} {value}").all(ev.Edited)
    assert game.read(f"get {field}") == value


@pytest.mark.parametrize(("pool", "value"), [("momentum", "4"), ("threat", "9")])
def test_a_pool_is_a_field_of_the_table_in_the_game_that_has_it(pool, value):
    assert Game("2d20").do(f"set table {pool} {value}").read(f"get table {pool}") == value
    assert "no field" in Game("d10").refusal(f"set table {pool} {value}")


def test_a_sheets_word_gives_its_rating_and_now_its_level(game, rules):
    game.given_ship(shields=1).do("set ship speed 3")
    found = [game.read(f"get ship {field}") for field in ("shields", "shields-now", "cruise")]
    assert found == [{"2d20": "12", "2d20-2e": "16", "d10": "3"}[rules], "1", "6"]


def test_set_is_held_to_a_fields_range_and_not_to_trainings_limits():
    game = Game("d10")
    assert [game.do(f"set Tam tactics {n}").read("get Tam tactics") for n in (-4, 12)] == ["-4", "12"]
    for line in ("Tam tactics 13", "Tam tactics -5", "Tam tactics high", "crew morale 3"):
        assert game.refusal(f"set {line}")
    assert "from 0 to 6" in Game("2d20").refusal("set table momentum 7")


def test_case_does_not_matter_a_prefix_is_enough_and_quotes_hold_spaces(game):
    game.do('RECRUIT "Ilse Varga"', 'recruit "Ilse Vance"', 'Set "ilse var" SCIENCE 4')
    assert game.read('GET "Ilse Varga" science') == game.read("get varg science") == "4"
    assert "could be" in game.refusal("get ilse science")


@pytest.mark.parametrize(
    ("line", "meant"), [("recriut Ilse", "recruit"), ("get Plovre scale", "Plover"), ("get Tam sceince", "science")]
)
def test_a_slip_gets_a_suggestion(game, line, meant):
    assert f'Did you mean "{meant}"?' in game.refusal(line)


def test_a_recruit_has_the_lowest_usual_ratings(game, rules):
    ratings = game.do("recruit Ilse").state.officers["Ilse"].ratings
    assert sorted(ratings.values()) == {"2d20": [1] * 6 + [7] * 6, "d10": [1] * 12}[family(rules)]


@pytest.mark.parametrize("name", [*sorted(RESERVED_NAMES), "GM", "tam", "Plover", "x" * 61, "Bell\x07"])
def test_a_name_that_is_reserved_taken_or_unfit_is_refused(name):
    assert Game().refusal(f"recruit {name}")


@pytest.mark.parametrize(
    ("rules", "line", "successes", "passed"),
    [
        ("2d20", "roll Tam control security difficulty 2 focus faces 12,3", 3, True),
        ("2d20", "roll 10+4 difficulty 3 faces 12,3", 2, False),
        ("2d20", "roll Tam control security assist ship weapons security faces 5,19,3", 3, True),
        ("d10", "roll Tam tactics target 3 faces 10,6,4", 3, True),
        ("d10", "roll 2d vs 1d faces 5,4,5", 1, False),
    ],
)
def test_a_roll_is_labelled_and_numbered(rules, line, successes, passed):
    rolled = (
        Game(rules)
        .do({"2d20": "roll 1cd", "d10": "roll 1d"}[family(rules)])
        .do(f"{line} for the bypass")
        .one(ev.Rolled)
    )
    assert (rolled.number, rolled.title) == (2, "the bypass")
    assert (rolled.outcome.successes, rolled.outcome.passed) == (successes, passed)


def test_real_dice_in_an_encounter():
    game = Game().fight()
    assert "cannot show 21" in game.refusal("fire banks faces 21,3,3")
    assert game.do("fire banks rerolls 1 faces 1,19,19").one(ev.Rolled).typed


def test_real_challenge_dice_are_typed_again_only_for_the_blanks():
    game = Game().fight().do("fire banks step", "answer roll faces 1,1,1 cd 2,2,2,2,2,2,3,4")
    assert [die.face for die in game.do("answer reroll cd 5,6").one(ev.EffortRolled).dice] == [2] * 6 + [5, 6]


def test_engage_auto_and_auto_all(do):
    do("engage first-contact")
    assert "%" in do("orders")
    do("auto")
    assert "%" in do("orders")
    do("auto all")
    assert "fire" not in do("orders").split()


def test_drill_train_turn_and_mission_end(do):
    do("set table referee gm", "recruit Ilse", "drill", "set table pool 9", "train Ilse science")
    assert do("get table pool", "get Ilse science") == "7\n1"
    do("turn", "turn 2", "mission end")
    assert do("get Ilse science", "get table turn", "get table mission") == "2\n4\n2"


def test_undo_and_redo_are_shown_in_the_log(do, shell):
    do("set table pool 5", "undo")
    assert do("get table pool") == "0"
    do("redo")
    assert do("get table pool") == "5"
    assert all(word in shell.out("log", "saga").lower() for word in ("undo", "redo"))


def test_help_lists_and_explains_every_order(game):
    listing = game.read("help")
    for verb in verbs(game.rules):
        assert verb in game.read(f"help {verb}").lower()
        assert verb in listing or verb in ("offer", "launch")


def test_every_legal_order_can_be_typed_as_it_is_listed(game):
    game.fight(Placement("Grey Heron", "", "B2"), Placement("Grey Heron 2", "", "C2"))
    game.given_ship(shields=1, breaches={"sensors": 2}, jolted=("sensors",))
    for offer in legal_orders(game.state):
        if not offer.barred:
            assert Planner(game.state).offer(game.read(write_order(game.state, offer.order))) == offer


@pytest.mark.parametrize(
    ("seat", "line"),
    [
        ("viewer", "say Hello."),
        ("solo", "secret Hush."),
        ("solo", "set Foe shields-now 0"),
        ("Tam", "set Tam science 5"),
        ("Tam", "sweep by Sif"),
        ("Tam", "fire assist Sif"),
        ("Tam", "undo"),
    ],
)
def test_a_seat_gives_only_its_own_orders(game, seat, line):
    assert game.fight().refusal(line, seat=seat)


def test_a_line_holds_four_thousand_characters(game):
    line = "say ".ljust(limits.ORDER_CHARACTERS, "x")
    assert game.do(line).one(ev.Said)
    assert "4,000" in game.refusal(line + "x")


def test_a_pool_holds_two_hundred_dice():
    game = Game("d10")
    assert len(game.do("roll 200d").one(ev.Rolled).outcome.dice) == 200
    assert all("200" in game.refusal(line) for line in ("roll 201d", "roll 1d vs 201d"))
    assert "200" in Game("2d20").refusal("roll 201cd")


def test_a_campaign_holds_two_hundred_officers(game):
    game.given(officers={f"Officer {n}": Officer(f"Officer {n}", {}) for n in range(199)}).do("recruit Ilse")
    assert "200 officers" in game.refusal("recruit Oona")


def test_an_encounter_holds_forty_ships(game):
    game.fight(*(Placement(f"Foe {n}", "", "C2") for n in range(39)))
    assert "40 ships" in game.refusal("place Last as corsair at C3")
