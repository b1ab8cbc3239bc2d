"""Makes a numbered roll and logs it."""

from collections import Counter
from collections.abc import Collection

from bridge.model import events as ev
from bridge.model.dice import Check, Outcome, Setup
from bridge.rules import chance
from bridge.rules.play import Play


def fresh_faces(play: Play, check: Check, number: int, *purpose: object) -> list[int]:
    """Each roller's dice are their own, so buying a die or adding a helper changes no other die."""
    seed, sides = play.state.seed, play.rules.sides
    places: Counter[str] = Counter()
    faces = []
    for roller in play.rules.rollers(check):
        faces.append(chance.face(seed, sides, number, purpose, roller, places[roller]))
        places[roller] += 1
    return faces


def record(
    play: Play, ship: str, who: str, title: str, setup: Setup, outcome: Outcome, again: str = "", typed: bool = False
) -> None:
    number, odds = play.state.rolls + (not again), play.rules.odds(setup.check)
    formula = play.rules.formula(setup)
    play.emit(ev.Rolled(ship, number, who, title, formula, round(odds.success, 4), outcome, again, typed))


def roll(play: Play, ship: str, who: str, kind: str, title: str, setup: Setup) -> Outcome:
    outcome = play.rules.judge(setup.check, fresh_faces(play, setup.check, play.state.rolls + 1, who, kind))
    record(play, ship, who, title, setup, outcome)
    return outcome


def own_dice(outcome: Outcome) -> list[int]:
    """The places of the leader's rolled dice, which come first."""
    return [place for place, die in enumerate(outcome.dice) if not die.owner]


def misses(outcome: Outcome) -> list[int]:
    """The leader's dice that scored nothing, the worst first."""
    missed = [place for place in own_dice(outcome) if not outcome.dice[place].score]
    return sorted(missed, key=lambda place: -outcome.dice[place].face)


def _faces(outcome: Outcome) -> list[int]:
    rolled = [die.face for die in outcome.dice if die.owner != "Determination"]
    return rolled + (_faces(outcome.against) if outcome.against else [])


def reroll(play: Play, setup: Setup, outcome: Outcome, places: Collection[int], *purpose: object) -> Outcome:
    fresh = fresh_faces(play, setup.check, play.state.rolls, "again", *purpose)
    faces = [fresh[place] if place in places else face for place, face in enumerate(_faces(outcome))]
    return play.rules.judge(setup.check, faces)
