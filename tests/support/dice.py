"""Dice that fall as a test says."""

from contextlib import contextmanager
from unittest.mock import patch

from bridge.rules import chance

# Faces that neither score nor go wrong, by the number of sides.
_BLANK = {20: 19, 10: 4, 6: 3}


@contextmanager
def loaded(dice=(), challenge=(), systems=()):
    """Each list is used up in order, and then those dice come up blank.

    `dice` are those of tasks and pools: the leader's, each helper's, the ship's, then the opponent's. `challenge` are
    the ones that follow, for damage, Work and the core. `systems` pick what a hit breaches, and then show 1.
    """
    dice, challenge, systems, fair = iter(dice), iter(challenge), iter(systems), chance.face

    def face(seed, sides, *key):
        # A preview tries a hit out with dice of its own.
        if seed.startswith("trial "):
            return fair(seed, sides, *key)
        if len(key) == 4:
            return next(dice, _BLANK[sides])
        purpose = key[1][0] if len(key) == 3 and isinstance(key[1], tuple) and key[1] else ""
        if purpose == "system":
            return next(systems, 1)
        return 1 if purpose == "injury" else next(challenge, _BLANK.get(sides, 1))

    with patch.object(chance, "face", face):
        yield
