"""Which Focus or subskill applies: the one that fits best, until the player says otherwise."""

import pytest

from bridge.model import events as ev
from bridge.resolver import prompt, prompts_for
from tests.support import Game


@pytest.mark.parametrize(
    ("known", "applies"),
    [
        (("Hand Phaser", "Shipboard Tactical Systems"), "Shipboard Tactical Systems"),
        (("Hand Phaser", "Phaser Rifles", "Cookery"), ""),
        (("Targeting", "Phaser targeting"), "Phaser targeting"),
    ],
)
def test_the_one_that_fits_best_applies_to_the_ships_guns(rules, known, applies):
    game = Game(rules).fight().given_officer("Tam", specialities=known)
    assert game.offer("fire banks").setup.speciality == applies


def test_one_key_goes_round_the_officers_own_and_none(rules):
    game = Game(rules).fight().given_officer("Tam", specialities=("Cookery", "Gunnery")).do("fire banks step")
    seen = [prompt(game.do("answer focus", seat="Tam").state).offer.setup.speciality for _ in range(4)]
    assert seen == ["", "Cookery", "Gunnery", ""]
    assert "Cookery" in game.do("answer focus", "answer roll").one(ev.Rolled).formula


def test_a_called_roll_takes_the_players_choice_too(rules):
    game = Game(rules).given_house(referee="gm").given_officer("Sif", specialities=("Cookery",))
    game.do(f"call Sif {'science' if rules == 'd10' else 'reason science'}")
    texts = [prompts_for(game.do("answer focus", seat="Sif").state, "Sif")[0].text for _ in range(2)]
    assert ["Cookery" in text for text in texts] == [True, False]
