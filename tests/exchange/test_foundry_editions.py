"""A Foundry sheet in a second-edition campaign."""

import pytest

from bridge import importers
from bridge.rulesets.second_edition.sheets import SHEETS
from tests.exchange.samples import ALDOUS, character, item, starship

ARRAYS = item("starshipweapon2e", "Arc arrays", damage=0, includescale="energy", qualities={"intense": True})
BANKS = item("starshipweapon", "Beam banks", damage=1, includescale=True)
FIRST_STRESS = ALDOUS["fitness"] + ALDOUS["security"]


@pytest.fixture
def found(saved):
    return lambda actor: importers.read_file(saved(actor, "actor.json"), "2d20-2e").sheets[0]


@pytest.mark.parametrize(
    ("actor", "shields", "note"),
    [
        (starship(ARRAYS, shields={"max": 19}), 19, "Shields stays"),
        (starship(BANKS, shields={"max": 19}), 17, "this is a first-edition sheet"),
        (starship(shields={"max": 13}), 17, "this is a first-edition sheet"),
        (starship(shields={"max": 19}), 19, "the sheet does not say its edition"),
    ],
)
def test_a_ship_keeps_her_figures_unless_she_is_of_the_other_edition(found, actor, shields, note):
    ship = found(actor)
    assert (ship.rules, SHEETS.rating(ship.sheet, "shields")) == ("2d20-2e", shields)
    assert ship.notes.derived[0].startswith(note)


def test_a_weapon_has_its_own_editions_damage_and_qualities(found):
    ship = found(starship(ARRAYS)).sheet
    assert (SHEETS.weapon_strength(ship, ship.weapons[0]), ship.weapons[0].qualities) == (8, {"intense": 1})


def test_a_sidearm_keeps_its_qualities_or_is_converted(found):
    phaser = item("characterweapon2e", "Phaser", damage=4, qualities={"stun": True, "deadly": True, "charge": True})
    old = [item("characterweapon", name, damage=3) for name in ("Phaser", "Pistol")]
    officer = found(character(*old, phaser, stress={"max": FIRST_STRESS})).sheet
    assert [(arm.name, arm.damage, arm.qualities) for arm in officer.sidearms] == [
        ("Phaser", 4, ("charge",)),
        ("Pistol", 4, ()),
    ]
    assert SHEETS.rating(officer, "stress") == ALDOUS["fitness"]


def test_a_second_edition_sidearm_is_converted_in_first_edition(read):
    [officer] = read(character(item("characterweapon2e", "Phaser", damage=4)))
    assert officer.sheet.sidearms[0].damage == 3
