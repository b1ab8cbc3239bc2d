"""How second edition reads a task's dice. It is apart from the rest so that `roll` and `odds` start quickly."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from bridge.model.dice import Check, Odds, Outcome, Roller
from bridge.rulesets.d20 import dice

# A Difficulty that no dice can meet.
HOPELESS = 99
# A rerouted system helps with a die that cannot miss a critical.
_REROUTED = Roller((dice.SIDES, dice.SIDES), True, "Reserve Power")


def contest(ours: int, our_difficulty: int, theirs: int, their_difficulty: int) -> tuple[int | None, int | None]:
    """The defender's successes are the attacker's Difficulty, so a tie passes. The defender earns any shortfall.

    Each side's own Difficulty is only the sum of its modifiers. The defender's comes off their successes.
    """
    defence = max(0, theirs - their_difficulty)
    if our_difficulty >= HOPELESS // 2:
        return None, defence
    surplus = ours - max(0, defence + our_difficulty)
    return (surplus, None) if surplus >= 0 else (None, -surplus)


def _with_set_dice(check: Check) -> Check:
    helpers = (*check.helpers, _REROUTED) if check.surges else check.helpers
    return replace(check, helpers=helpers, against=check.against and _with_set_dice(check.against))


def _with_set_faces(check: Check, faces: Sequence[int]) -> list[int]:
    rolled = check.dice + len(check.helpers)
    own = [*faces[:rolled], 1] if check.surges else list(faces[:rolled])
    return own + _with_set_faces(check.against, faces[rolled:]) if check.against else own


def _doubled(check: Check, outcome: Outcome) -> Outcome:
    against = _doubled(check.against, outcome.against) if check.against and outcome.against else None
    return replace(outcome, mishaps=2 * outcome.mishaps if check.surges else outcome.mishaps, against=against)


def _is_plain(check: Check) -> bool:
    return not check.surges and not (check.against and check.against.surges)


def judge(check: Check, faces: Sequence[int]) -> Outcome:
    if _is_plain(check):
        return dice.judge(check, faces, contest)
    return _doubled(check, dice.judge(_with_set_dice(check), _with_set_faces(check, faces), contest))


def odds(check: Check) -> Odds:
    return dice.odds(check, contest) if _is_plain(check) else _rerouted_odds(check)


@lru_cache(maxsize=1024)
def _rerouted_odds(check: Check) -> Odds:
    """The set die is counted as one that is rolled, but for Complications, which it never shows."""
    whole, rolled = dice.odds(_with_set_dice(check), contest), dice.odds(check, contest)
    return replace(whole, mishaps=rolled.mishaps * whole.outcomes // rolled.outcomes)
