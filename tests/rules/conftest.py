import pytest

from tests.support import Game


@pytest.fixture
def game():
    """A 2d20 fight. Both ships have Scale and Resistance 4, Shields 12 and Power 8, and banks of 8 challenge dice."""
    return Game().fight()
