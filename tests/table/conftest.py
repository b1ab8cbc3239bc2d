import pytest

from tests.support import Game


@pytest.fixture
def table():
    """A 2d20 table with a GM."""
    return Game("2d20").given_house(referee="gm")


@pytest.fixture
def d10_table():
    return Game("d10").given_house(referee="gm")
