"""Who has which Talents, and what those add to a sheet at all times."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from bridge.model.folds.edits import dropping
from bridge.model.sheets import Officer, Ship, Sidearm
from bridge.model.talents import Talent
from bridge.rules.interface.sheets import Sheets
from bridge.rules.talents.vocabulary import ABILITIES

Sheet = TypeVar("Sheet", Officer, Ship)


def talents_of(sheet: Officer | Ship) -> tuple[Talent, ...]:
    """A sheet's Talents. A ship's include those of her modules and prototypes."""
    if not isinstance(sheet, Ship) or not (sheet.modules or sheet.abilities):
        return sheet.talents
    fitted = [talent for module in sheet.modules for talent in module.talents]
    return (*sheet.talents, *fitted, *[ABILITIES[ability] for ability in sheet.abilities])


def clauses_of(sheet: Officer | Ship, trigger: str) -> list[Talent]:
    return [clause for talent in talents_of(sheet) for clause in talent.clauses if clause.when == trigger]


def lasting(sheet: Officer | Ship, effect: str) -> int:
    """How much of an effect the sheet has at all times."""
    return sum(clause.effects.get(effect, 0) for clause in clauses_of(sheet, "always") if clause.on)


def can_cloak(ship: Ship) -> bool:
    return ship.cloak or bool(lasting(ship, "cloak"))


def _strike(clause: Talent) -> Sidearm:
    qualities = ("natural", "stun") if "stuns" in clause.effects else ("natural",)
    return Sidearm(clause.subject or clause.name, clause.effects["strike"], True, qualities)


def strikes(person: Officer) -> list[Sidearm]:
    return [_strike(clause) for clause in clauses_of(person, "always") if clause.on and "strike" in clause.effects]


def raised(sheet: Officer | Ship, word: str, figure: int, rating: Callable[[Officer | Ship, str], int]) -> int:
    """A derived figure with the sheet's Talents counted in. A figure that the sheet stores has counted them already."""
    changes = [clause.raises[word] for clause in clauses_of(sheet, "always") if clause.on and word in clause.raises]
    for by in sorted(changes, key=lambda by: not str(by).startswith("=")):
        if isinstance(by, int) or by == word:
            figure += by if isinstance(by, int) else figure
        else:
            figure = rating(sheet, by[1:]) if by.startswith("=") else figure + rating(sheet, by)
    return max(0, figure)


def with_talents(sheets: Sheets, sheet: Sheet, talents: tuple[Talent, ...]) -> Sheet:
    """The sheet with these Talents. A stored figure already counts the old ones, so it moves by the difference."""
    changed, rating = replace(sheet, talents=talents), sheets.rating
    ratings = dict(sheet.ratings)
    for word in {word for talent in (*sheet.talents, *talents) for clause in talent.clauses for word in clause.raises}:
        if word in ratings:
            derived = dropping(sheet.ratings, word)
            moved = rating(replace(changed, ratings=derived), word) - rating(replace(sheet, ratings=derived), word)
            ratings[word] = max(0, ratings[word] + moved)
    return replace(changed, ratings=ratings)
