"""Talents on imported sheets, and a GM's own in TOML."""

import json
import re
from pathlib import Path

import pytest

from bridge import content, importers
from bridge.importers import toml_sheets
from bridge.model.errors import Refusal
from bridge.model.talents import Adjustment, Talent
from bridge.publishing import stat_blocks
from bridge.publishing.markup import FORMATS
from bridge.rules.registry import rule_set
from bridge.rules.talents.checking import vocabulary
from bridge.system.folders import config_folder
from tests.exchange.samples import ALDOUS, character, item, starship
from tests.support import plain_ship
from tests.talents.kit import EDITIONS, FIRST, Table

MANUAL = (Path(__file__).parents[2] / "docs" / "talents.md").read_text(encoding="utf-8")
RATINGS = ", ".join(f"{word} = {value}" for word, value in ALDOUS.items())
OFFICER = f'[[officers]]\nname = "Pell"\ndetermination = 1\nratings.2d20 = {{ {RATINGS} }}\n'
VESSEL = 'design = "Tug"\nratings.2d20 = { scale = 3 }\nratings.d10 = { hull = 2 }\n'


@pytest.fixture
def imported(tmp_path):
    def land(text, name, rules=FIRST):
        (tmp_path / name).write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
        plan = importers.plan([tmp_path / name], Table(rules).state)
        return (*plan.command.officers, *plan.command.ships)[0], "\n".join(plan.report)

    return land


def own_file(folder, text):
    (config_folder() / folder).mkdir(parents=True)
    (path := config_folder() / folder / "mine.toml").write_text(text, encoding="utf-8")
    return path


NAMES = ["Bold (Security)", "Green Fingers", "tough"]
SHEETS = {
    "a.json": character(*(item("talent", name, description="<p>Words.</p>") for name in NAMES)),
    "a.csv": f"Name,{','.join(ALDOUS)},Talents\nPell,{','.join(map(str, ALDOUS.values()))},{'; '.join(NAMES)}",
    "a.txt": "\n".join(("Pell", *(f"{word}: {n}" for word, n in ALDOUS.items()), f"Talents: {', '.join(NAMES)}")),
    "a.toml": f"{OFFICER}talents.2d20 = {json.dumps(NAMES)}",
}


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("name", SHEETS)
def test_every_importer_gives_the_working_talent_and_says_so(imported, name, rules):
    officer, report = imported(SHEETS[name], name, rules)
    assert officer.talents[0].using == ("security",)
    assert "Talents that work: Bold: Security; Tough\n    read: Talents kept as text: Green Fingers" in report
    usual = ALDOUS["fitness"] + (ALDOUS["security"] if rules == FIRST else 0)
    assert rule_set(rules).sheets.rating(officer, "stress") == usual + 2


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(("stored", "expected"), [(0, 6), (4, 6), (6, 6), (7, 7)])
def test_a_ships_stored_figure_counts_her_talent_once(imported, rules, stored, expected):
    """Either edition's formula gives this ship 4."""
    ship, _ = imported(starship(item("talent", "Ablative Armour"), resistance=stored), "a.json", rules)
    assert rule_set(rules).sheets.rating(ship, "resistance") == expected


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(("stored", "expected"), [(0, 2), (2, 2), (6, 6)])
def test_stored_stress_counts_a_talent_once(imported, rules, stored, expected):
    usual = ALDOUS["fitness"] + (ALDOUS["security"] if rules == FIRST else 0)
    officer, _ = imported(character(item("talent", "Tough"), stress={"max": usual + stored}), "a.json", rules)
    assert rule_set(rules).sheets.rating(officer, "stress") == usual + expected


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("markup", FORMATS)
def test_a_posted_ship_describes_her_talents_and_is_read_back(imported, rules, markup):
    table = Table(rules, "talent ship Advanced Shields", "talent ship Redundant Systems: Engines")
    block = stat_blocks.ship_block(table.state, table.own.sheet)._replace(title="Sister")
    text = "\n".join(stat_blocks.written(FORMATS[markup], block))
    ship, report = imported(text, "a.txt", rules)
    assert "damage to Engines is patched" in text and "(Talent)" not in report
    assert ship.talents == table.own.sheet.talents
    assert rule_set(rules).sheets.rating(ship, "shields") == table.rating("ship", "shields")


def test_a_bare_adjustment_in_a_file_waits_to_be_named_unless_it_is_on(imported):
    officer, _ = imported(OFFICER + 'talents.2d20 = [{ name = "Luck", adjustment.free_dice = 1 }]', "a.toml")
    assert not officer.talents[0].on
    table = Table(FIRST, 'talent ada "Calm Words" free 1', "talent ada Nerve Pinch", "talent ada Jury-Rig")
    ada = table.state.officers["Ada"]
    again, _ = imported(toml_sheets.write(FIRST, None, None, [ada]).replace('"Ada"', '"Bea"'), "b.toml")
    assert again.talents == ada.talents and again.talents[0] == Talent("Calm Words", adjustment=Adjustment(free_dice=1))


def test_a_vessel_file_names_talents():
    own_file("vessels", VESSEL + 'talents.2d20 = ["Advanced Shields", "Sails"]')
    assert [talent.is_text for talent in content.vessel("mine", FIRST).talents] == [False, True]
    assert content.vessel("mine", "d10").talents == ()


FAULTS = {
    "effects.damge = 1": 'effects, expected an effect, but found "damge". Did you mean "damage"?',
    'needs = ["salvoe"]': 'needs, expected a circumstance, but found "salvoe". Did you mean "salvo"?',
    'orders = ["frie"]': 'Did you mean "fire"?',
    'using = ["luck"]': 'using, expected a rating, but found "luck"',
    "price.gold = 1": 'expected something to pay with, but found "gold". Choose from: momentum, threat',
    "price.threat = -1": "price.threat, expected a number from 1 to 20",
    "adjustment.rerolls = 99": "adjustment.rerolls, expected a number from -20 to 20",
    'when = "dawn"': "when, expected one of these words",
    "raises.stress = 2": 'when, expected always to go with raises, but found "roll"',
    'when = "always"\nraises.stress = "shields"': "raises.stress, expected a number or a rating",
    'when = "always"\nraises.stress = "engines"': "raises.stress, expected a number or a rating",
    'when = "pass"\neffects.damage = 1': "expected roll to go with the effect damage",
    'when = "spend"\neffects.cheaper = 1': "subject, expected the key of the spend",
    "also = [{ gains.happy = 1 }]": "also[1].gains, expected a state of the ship",
}


@pytest.mark.parametrize(("keys", "cause"), FAULTS.items())
@pytest.mark.parametrize(
    "start", ["[[talents.2d20]]", f"{VESSEL}[[talents.2d20]]", f"{OFFICER}[[officers.talents.2d20]]"]
)
def test_check_names_the_cause(tmp_path, start, keys, cause):
    (path := tmp_path / "mine.toml").write_text(f'{start}\nname = "Mine"\n{keys}\n')
    with pytest.raises(Refusal, match=re.escape(cause)):
        importers.check_file(path) if "officers" in start else content.check_file(path)


def test_a_modules_talent_is_checked_in_its_own_games_words(imported):
    text = toml_sheets.write("d10", plain_ship("d10"), None, [])
    module = '\n[[modules]]\nname = "Sights"\ntalents = [{ name = "Sights", price.threat = 1, effects.damage = 1 }]'
    with pytest.raises(Refusal, match=r"modules\[1\].talents\[1\].price, .* Choose from: bonus-effect"):
        imported(text + module, "a.toml")


def test_the_manuals_own_talents_are_sound_and_play():
    examples = re.findall(r"```toml\n(\[\[talents.*?)```", MANUAL, re.DOTALL)
    assert content.check_file(own_file("talents", "\n".join(examples))) == "file of Talents"
    table = Table(FIRST, "talent tam Steady Aim", "talent eno Old Hand: Engineering", "talent ship Reserve Cells")
    assert table.planned("roll eno control engineering")[0].check.ignored == 1
    assert table.in_battle().planned("fire banks talent steady")[1]["threat"] == 1
    assert table.given_ship(shields=1).do("use ship reserve").own.shields == 4


def test_a_users_talent_replaces_a_built_in_one():
    own_file("talents", '[[talents.2d20]]\nname = "Tough"\nwhen = "always"\nraises.stress = 5')
    assert Table(FIRST, "talent ada Tough").rating("Ada", "stress") == 17


def test_the_manual_has_every_word():
    words = vocabulary([rule_set(rules) for rules in EDITIONS])
    keys = [
        *Talent.__struct_fields__,
        *Adjustment.__struct_fields__,
        *words["effects"],
        *words["gains"],
        *words["raises"],
    ]
    assert [key for key in keys if f"`{key}`" not in MANUAL] == []
