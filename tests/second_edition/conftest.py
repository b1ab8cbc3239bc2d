import pytest

from tests.support import Game


@pytest.fixture
def game():
    """Both ships have Shields 16 and Resistance 4. Their banks do 7 damage, and their tubes 5."""
    return Game("2d20-2e").fight()


@pytest.fixture
def scene():
    """Each officer has Fitness 7. Krell is a major NPC, Vess a notable one and Grunt a minor one."""
    game = Game("2d20-2e").given_house(referee="gm").do("scene Hold")
    return game.do(
        "npc Krell as commander",
        "npc Vess as smuggler",
        "npc Grunt as guard",
        "reveal Krell",
        "reveal Vess",
        "reveal Grunt",
    ).given(threat=0, momentum=0)
