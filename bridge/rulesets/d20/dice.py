"""A task's dice. `score` is the one place that says what a face is worth, for rolls and for odds alike."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from bridge.model.dice import Check, Die, Odds, Outcome, Roller
from bridge.model.errors import Refusal
from bridge.model.text import counted
from bridge.rules.counting import convolve, tally

SIDES = 20
BASE_DICE = 2
MOST_DICE = 5
WIDEST_RANGE = 5
MOST_HELPERS = 20
DETERMINATION = "Determination"
SHIP = "ship"
TOO_MANY_DICE = "A pool holds at most five dice, and a Determination die counts as one of them."

# Settles an opposed task from each side's successes and Difficulty: the Momentum of each, or None for one that fails.
Contest = Callable[[int, int, int, int], tuple[int | None, int | None]]


def score(face: int, roller: Roller) -> int:
    attribute, discipline = roller.numbers
    if face == 1 or (roller.focus and face <= discipline):
        return 2
    return int(face <= attribute + discipline)


def price(bought: int) -> int:
    """What that many extra dice cost in all: 1, then 2, then 3."""
    return bought * (bought + 1) // 2


def validate(task: Check, least: int = BASE_DICE) -> Check:
    if task.dice < least:
        raise Refusal(f"A task rolls at least {BASE_DICE} dice.")
    if task.dice + bool(task.sure) > MOST_DICE:
        raise Refusal(TOO_MANY_DICE)
    if not 1 <= task.mishap_range <= WIDEST_RANGE:
        raise Refusal(f"A complication range is from 1 to {WIDEST_RANGE}, not {task.mishap_range}.")
    if task.difficulty < 0:
        raise Refusal("A Difficulty is 0 or more.")
    if len(task.helpers) > MOST_HELPERS:
        raise Refusal(f"A task takes at most {MOST_HELPERS} helpers.")
    for roller in (task.leader, *task.helpers):
        if not (0 <= roller.numbers[0] <= 20 and 0 <= roller.numbers[1] <= 10):
            raise Refusal("An Attribute or System is from 0 to 20, and a Discipline or Department from 0 to 10.")
    return task


def results(outcome: Outcome) -> list[str]:
    momentum = [f"{outcome.earned} Momentum"] if outcome.earned else []
    return [*momentum, counted(outcome.mishaps, "Complication")] if outcome.mishaps else momentum


def judge(task: Check, faces: Sequence[int], contest: Contest) -> Outcome:
    def die(face: int, roller: Roller, owner: str) -> Die:
        scored = score(face, roller)
        return Die(SIDES, face, scored, scored == 2, face > SIDES - task.mishap_range, owner)

    own = [die(face, task.leader, "") for face in faces[: task.dice]]
    if task.sure:
        own.append(Die(SIDES, 1, task.sure, task.sure == 2, False, DETERMINATION))
    theirs = zip(faces[task.dice :], task.helpers, strict=False)
    helping = [die(face, who, who.name or "helper") for face, who in theirs]
    if not any(each.score for each in own):
        helping = [replace(each, score=0, critical=False) for each in helping]
    dice = (*own, *helping)
    successes, mishaps = sum([each.score for each in dice]), sum([each.mishap for each in dice])
    if not task.against:
        surplus = successes - task.difficulty
        return Outcome(dice, successes, task.difficulty, surplus >= 0, max(0, surplus), mishaps)
    rival = judge(task.against, faces[task.dice + len(task.helpers) :], contest)
    ours, rivals = contest(successes, task.difficulty, rival.successes, task.against.difficulty)
    rival = replace(rival, passed=rivals is not None, earned=rivals or 0)
    return Outcome(dice, successes, task.difficulty, ours is not None, ours or 0, mishaps, against=rival)


@lru_cache(maxsize=4096)
def _faces(roller: Roller) -> list[int]:
    return tally(score(face, roller) for face in range(1, SIDES + 1))


def _ways(task: Check) -> list[int]:
    alone = [0] * task.sure + convolve((_faces(task.leader), task.dice))
    helped = convolve(([0, *alone[1:]], 1), *((_faces(helper), 1) for helper in task.helpers))
    # Helpers add nothing when the leader scores nothing.
    helped[0] += alone[0] * SIDES ** len(task.helpers)
    return helped


@lru_cache(maxsize=16384)
def odds(task: Check, contest: Contest) -> Odds:
    ways, rivals = _ways(task), _ways(task.against) if task.against else [1]
    passes = total_surplus = 0
    for successes, count in enumerate(ways):
        for theirs, rival_count in enumerate(rivals):
            momentum: int | None = successes - task.difficulty
            if task.against:
                momentum = contest(successes, task.difficulty, theirs, task.against.difficulty)[0]
            if momentum is not None and momentum >= 0:
                passes += count * rival_count
                total_surplus += momentum * count * rival_count
    rolled, rival_outcomes = task.dice + len(task.helpers), sum(rivals)
    return Odds(
        outcomes=SIDES**rolled * rival_outcomes,
        passes=passes,
        mishaps=(SIDES**rolled - (SIDES - task.mishap_range) ** rolled) * rival_outcomes,
        ways=tuple(count * rival_outcomes for count in ways),
        total_surplus=total_surplus,
    )
