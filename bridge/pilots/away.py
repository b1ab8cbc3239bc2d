"""A turn in an away-team fight."""

from bridge.model.commands import Attack, Command
from bridge.model.scene_commands import TakeTurn
from bridge.model.state import View
from bridge.readouts import rule_set
from bridge.readouts.scene import distance, opponents, sidearms


def away_turn(view: View, name: str) -> Command:
    """Attacks whoever is nearest to falling, and never to kill."""
    foes = [view.people[foe] for foe in opponents(view, name)]
    if not foes:
        return TakeTurn(name)
    people, fighter = rule_set(view.rules).people, view.people[name]
    target = max(foes, key=lambda foe: (foe.injuries, sum(foe.gauge(each.lost) for each in people.readings(foe))))
    usable = [arm for arm in sidearms(view, fighter) if not arm.melee or not distance(view, name, target.name)]
    return people.attack_roll(fighter, target, Attack(target.name, usable[0])) if usable else TakeTurn(name)
