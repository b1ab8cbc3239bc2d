"""Makes a numbered roll and logs it."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.dice import Check, Outcome, Setup
from bridge.model.errors import Refusal
from bridge.rules import chance
from bridge.rules.play import Play


def fresh_faces(play: Play, check: Check, number: int, *purpose: object) -> list[int]:
    """Each roller's dice are their own, so buying a die or adding a helper changes no other die."""
    seed, sides = play.seed, play.rules.sides
    places: Counter[str] = Counter()
    faces = []
    for roller in play.rules.rollers(check):
        faces.append(chance.face(seed, sides, number, purpose, roller, places[roller]))
        places[roller] += 1
    return faces


def faces_for(play: Play, check: Check, *purpose: object) -> tuple[list[int], bool]:
    """The next roll's faces, and whether they are from real dice. Only the GM types in the opposition's."""
    faces = fresh_faces(play, check, play.last_roll + 1, *purpose)
    typed, play.faces = play.faces, ()
    if typed:
        own = len(play.rules.rollers(replace(check, against=None)))
        whole = len(typed) != own and play.seat not in play.state.officers
        chance.check_faces(typed, play.rules.sides, len(faces) if whole else own)
    return [*typed, *faces[len(typed) :]], bool(typed)


def record(
    play: Play,
    ship: str,
    who: str,
    title: str,
    setup: Setup,
    outcome: Outcome,
    again: str = "",
    typed: bool = False,
    number: int = 0,
) -> None:
    """A re-roll keeps its roll's number, which is the latest unless it is given."""
    number, odds = number or play.last_roll + (not again), play.rules.odds(setup.check)
    formula, scoring = play.rules.formula(setup), play.rules.scoring(setup.check)
    chance, mean = round(odds.success, 4), round(odds.mean, 1)
    play.emit(ev.Rolled(ship, number, who, title, formula, chance, outcome, again, typed, scoring, mean))


def roll(play: Play, ship: str, who: str, kind: str, title: str, setup: Setup) -> Outcome:
    faces, typed = faces_for(play, setup.check, who, kind)
    outcome = play.rules.judge(setup.check, faces)
    record(play, ship, who, title, setup, outcome, typed=typed)
    return outcome


def own_dice(outcome: Outcome) -> list[int]:
    """The places of the leader's rolled dice, which come first."""
    return [place for place, die in enumerate(outcome.dice) if not die.owner]


def misses(outcome: Outcome) -> list[int]:
    """The leader's dice that scored nothing, the worst first."""
    missed = [place for place in own_dice(outcome) if not outcome.dice[place].score]
    return sorted(missed, key=lambda place: -outcome.dice[place].face)


def picked(outcome: Outcome, places: Collection[int], most: int) -> list[int]:
    """The dice that someone chose to re-roll or, if they named none, their misses."""
    own = own_dice(outcome)
    if len(set(places)) > most or not set(places) <= set(own):
        raise Refusal(f"Pick up to {most} of the {len(own)} dice that were rolled.")
    return sorted(set(places)) or misses(outcome)[:most]


def _faces(outcome: Outcome) -> list[int]:
    rolled = [die.face for die in outcome.dice if die.owner != "Determination"]
    return rolled + (_faces(outcome.against) if outcome.against else [])


def reroll(play: Play, setup: Setup, outcome: Outcome, places: Collection[int], *purpose: object) -> Outcome:
    fresh = fresh_faces(play, setup.check, play.last_roll, "again", *purpose)
    typed, play.faces = play.faces, ()
    if typed:
        chance.check_faces(typed, play.rules.sides, len(places))
    changed = dict(zip(sorted(places), typed, strict=True)) if typed else {place: fresh[place] for place in places}
    return play.rules.judge(setup.check, [changed.get(place, face) for place, face in enumerate(_faces(outcome))])
