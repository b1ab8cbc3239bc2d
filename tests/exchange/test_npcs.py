"""Imported NPCs arrive as NPCs."""

import pytest

from bridge import importers
from bridge.model.errors import Refusal
from tests.exchange.samples import character, item
from tests.support import Game

NPC_SHEET = {"flags": {"core": {"sheetClass": "sta.STANPCSheet2e"}}}


def imported(game, path, **options):
    return game.do(importers.plan([path], game.state, **options).command).state


@pytest.mark.parametrize("rules", ["2d20", "2d20-2e"])
@pytest.mark.parametrize(
    ("actor", "options", "tier"),
    [
        (character(npcType="minor"), {}, ""),
        (character(npcType="minor") | NPC_SHEET, {}, "minor"),
        (character(npcType="major"), {"npc": "minor"}, "major"),
        (character(), {"npc": "notable"}, "notable"),
    ],
)
def test_an_npc_waits_in_the_wings_with_their_tier(saved, rules, actor, options, tier):
    game = Game(rules)
    before = set(game.state.people)
    state = imported(game, saved(actor, "actor.json"), **options)
    [name] = state.people.keys() - before
    assert (state.people[name].tier, name in state.officers) == (tier, not tier)


def test_an_npc_replaces_an_npc_but_never_an_officer(saved):
    game = Game().do("npc Oru as guard")
    state = imported(game, saved(character(npcType="major") | {"name": "Oru"}, "actor.json"), replace=True)
    assert state.people["Oru"].tier == "major"
    with pytest.raises(Refusal, match="taken by an officer"):
        imported(game, saved(character(npcType="major") | {"name": "Ada"}, "actor.json"), replace=True)


def test_a_first_edition_weapon_keeps_its_qualities(saved):
    qualities = {"viciousx": 2, "nonlethal": True, "piercingx": 0, "grenade": True}
    actor = character(item("characterweapon", "Rod", damage=2, qualities=qualities))
    [found] = importers.read_file(saved(actor, "actor.json"), "2d20").sheets
    assert found.sheet.sidearms[0].qualities == ("vicious 2", "non-lethal")
