"""Each weapon is an item with a mark of its own."""

from msgspec.structs import replace

from bridge.model.events import Struck
from bridge.readouts import voyage
from tests.support import Game


def dice(game, weapon):
    start = game.state
    setup = game.fight().offer(f"fire {weapon}").setup
    if game.rules == "2d20-2e":
        setup = replace(setup, effort=game.act(f"fire {weapon}", dice=[1, 9]).one(Struck).terms[0][1])
    game.state = start
    return setup.effort or setup.check.dice


def test_a_plus_adds_a_die_to_that_weapon_alone_and_a_refit_builds_it_in(rules):
    game = Game(rules)
    banks, tubes = dice(game, "banks"), dice(game, "tubes")
    for _ in range(2):
        game.do("project banks approved", "project install banks")
    assert (dice(game, "banks"), dice(game, "tubes")) == (banks + 2, tubes)
    assert "tops out at Mk VIII++" in game.refusal("project banks")
    game.do("project banks standard approved", "project install banks", "refit")
    [report] = [each for each in voyage.items(game.state) if each.item == "banks"]
    assert (voyage.mark_name(report.mark), dice(game, "banks")) == ("Mk IX", banks + 3)


def test_a_stat_block_gives_a_weapons_mark_after_its_name(shell, tmp_path):
    block = tmp_path / "ship.txt"
    stats = "Engineering 2d, Shields 2d, Hull 2d, Speed 2d, Agility 2d, Weapons 2d, Science 2d, Sensors 2d, Medical 2d"
    block.write_text(f"Dunlin\n{stats}\n- Bow Cannon Mk IV++: 5d\n", encoding="utf-8")
    shell.out("new", "c", "--rules", "d10")
    shell.out("do", "c", f'import "{block}" own')
    sheet = shell.out("do", "c", "sheet ship")
    assert "Bow Cannon: cannon, Close range, 5d" in sheet and "Bow Cannon Mk IV++" in sheet
    assert shell.out("do", "c", "get ship bow-cannon-plus") == "2"
