"""Given, when, then: plain sheets, loaded dice, and the command line in this process."""

from tests.support.dice import loaded
from tests.support.game import Game
from tests.support.sheets import FOE, OFFICERS, SHIP, family, plain_ship
from tests.support.shell import Shell

__all__ = ["FOE", "OFFICERS", "SHIP", "Game", "Shell", "family", "loaded", "plain_ship"]
