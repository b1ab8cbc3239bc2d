"""Sheets that no change of balance will touch. Ratings differ, so that a roll of the wrong one shows."""

from bridge.model.sheets import STATIONS, Officer, Ship, Weapon

SHIP, FOE = "Plover", "Foe"
# By station, from Command to Medical.
OFFICERS = ("Ada", "Hob", "Tam", "Sif", "Eno", "Mei")


def family(rules):
    """Both editions of 2d20 have the same sheets and dice, so a test's figures for the first serve the second."""
    return rules.removesuffix("-2e")


def _ratings(text):
    words = text.split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


_OFFICER = {
    "2d20": _ratings(
        "control 10 daring 11 fitness 7 insight 8 presence 9 reason 12 "
        "command 2 conn 3 engineering 4 security 5 science 1 medicine 0"
    ),
    "d10": _ratings(
        "diplomacy 3 command 3 tactics 3 strategy 2 security 2 engineering 6 "
        "science 2 medical 1 operations 4 investigation 3 intelligence 2 training 4"
    ),
}
_SHIP = {
    "2d20": _ratings(
        "communications 6 computers 7 engines 8 sensors 11 structure 9 weapons 10 "
        "command 1 conn 2 engineering 4 security 3 science 5 medicine 0 scale 4 cargo 2 facilities 1 space 4"
    ),
    "d10": _ratings(
        "engineering 0 shields 3 hull 3 speed 4 agility 2 weapons 5 science 1 sensors 3 medical 2 "
        "scale 4 cargo 2 facilities 1 space 4"
    ),
}
_WEAPONS = (Weapon("Banks", "bank"), Weapon("Tubes", "torpedo"))


def plain_officers(rules):
    return tuple(
        Officer(name, _OFFICER[family(rules)], station=post) for name, post in zip(OFFICERS, STATIONS, strict=True)
    )


def plain_ship(rules, name=SHIP, weapons=_WEAPONS, cloak=False, minor=False, small_craft=False, **ratings):
    return Ship(
        name, _SHIP[family(rules)] | ratings, weapons=weapons, cloak=cloak, minor=minor, small_craft=small_craft
    )
