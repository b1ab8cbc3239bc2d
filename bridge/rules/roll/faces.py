"""Which faces a roll shows: from the seed, or typed in from real dice."""

from collections.abc import Collection

from bridge.model import events as ev
from bridge.model.dice import Check, Outcome
from bridge.model.errors import Refusal
from bridge.model.roll import Roll
from bridge.rules import chance
from bridge.rules.interface.dice import Reroll
from bridge.rules.play import Play
from bridge.rules.roll.purpose import Purpose


def count(check: Check) -> int:
    """The dice that one side rolls."""
    return check.dice + len(check.helpers)


def rollers(check: Check) -> list[str]:
    """Who rolls each die, in the order that a rule set judges them. The leader has no name here."""
    own = [""] * check.dice + [helper.name or "helper" for helper in check.helpers]
    return own + [f"against {name}".strip() for name in rollers(check.against)] if check.against else own


def fresh(play: Play, check: Check, number: int, *key: object) -> list[int]:
    """Each roller's dice are their own, so buying a die or adding a helper changes no other die."""
    seed, sides = play.seed, play.rules.dice.sides
    names = rollers(check)
    return [chance.face(seed, sides, number, key, name, names[:place].count(name)) for place, name in enumerate(names)]


def take_typed(play: Play, check: Check) -> tuple[int, ...]:
    """The faces of real dice, if the command came with any. Only the GM types in the other side's."""
    typed, play.faces = play.faces, ()
    if typed:
        is_whole = len(typed) != count(check) and play.seat not in play.state.officers
        chance.check_faces(typed, play.rules.dice.sides, len(rollers(check)) if is_whole else count(check))
    return typed


def _shown(check: Check, outcome: Outcome) -> list[int]:
    """The faces that were thrown, in the order that `judge` takes them. Dice that were set are left out."""
    own = [die.face for place, die in enumerate(outcome.dice) if not (check.sure and place == check.dice)]
    del own[count(check) :]
    return own + _shown(check.against, outcome.against) if check.against and outcome.against else own


def picked(reroll: Reroll, places: Collection[int]) -> list[int]:
    """The dice that someone chose to roll again or, if they named none, the usual ones."""
    if len(set(places)) > reroll.most or not set(places) <= set(reroll.allowed):
        raise Refusal(f"Pick up to {reroll.most} of the {len(reroll.allowed)} dice that can be rolled again.")
    return sorted(set(places) or reroll.usual)


def rolled_again(play: Play, active: Roll, places: list[int], defending: bool, *key: object) -> Outcome:
    """The active side's outcome, once those dice of one side have new faces."""
    check = active.planned.check
    side, first = (check.against, count(check)) if defending and check.against else (check, 0)
    faces, new = _shown(check, active.result), fresh(play, check, active.number, "again", *key)
    typed, play.faces = play.faces, ()
    if typed:
        chance.check_faces(typed, play.rules.dice.sides, len(places))
    for nth, place in enumerate(places):
        index = first + place - bool(side.sure and place > side.dice)
        faces[index] = typed[nth] if typed else new[index]
    return play.rules.dice.judge(check, faces)


def record(play: Play, purpose: Purpose, active: Roll, again: str = "", typed: bool = False) -> None:
    dice, setup = play.rules.dice, active.planned
    odds = dice.odds(setup.check)
    facts = (
        dice.formula(setup),
        round(odds.success, 4),
        purpose.logged(active.result),
        again,
        typed,
        dice.scoring(setup.check),
    )
    play.emit(ev.Rolled(active.ship, active.number, purpose.who, purpose.title, *facts, round(odds.mean, 1)))
