import pytest

from tests.voyage.kit import Voyage


@pytest.fixture
def game(rules):
    return Voyage(rules)


@pytest.fixture
def d10():
    return Voyage("d10")


@pytest.fixture
def d20():
    return Voyage("2d20")
