"""A task's dice. `score` is the one place that says what a face is worth, for rolls and for odds alike."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from bridge.model.dice import Check, Die, Odds, Outcome, Roller, Task
from bridge.model.errors import Refusal
from bridge.rules.counting import convolve, tally

SIDES = 20
BASE_DICE = 2
MOST_DICE = 5
WIDEST_RANGE = 5
MOST_HELPERS = 20
DETERMINATION = "Determination"


def score(face: int, roller: Roller) -> int:
    if face == 1 or (roller.focus and face <= roller.discipline):
        return 2
    return int(face <= roller.attribute + roller.discipline)


def complicates(face: int, complication_range: int) -> bool:
    return face > SIDES - complication_range


def price(bought: int) -> int:
    """What that many extra dice cost in all: 1, then 2, then 3."""
    return bought * (bought + 1) // 2


def validate(task: Task) -> Task:
    if task.dice < BASE_DICE:
        raise Refusal(f"A task rolls at least {BASE_DICE} dice.")
    if task.dice + bool(task.determination) > MOST_DICE:
        raise Refusal("A pool holds at most five dice, and a Determination die counts as one of them.")
    if not 1 <= task.complication_range <= WIDEST_RANGE:
        raise Refusal(f"A complication range is from 1 to {WIDEST_RANGE}, not {task.complication_range}.")
    if task.difficulty < 0:
        raise Refusal("A Difficulty is 0 or more.")
    if len(task.helpers) > MOST_HELPERS:
        raise Refusal(f"A task takes at most {MOST_HELPERS} helpers.")
    for roller in (task.leader, *task.helpers):
        if not (0 <= roller.attribute <= 20 and 0 <= roller.discipline <= 10):
            raise Refusal("An Attribute or System is from 0 to 20, and a Discipline or Department from 0 to 10.")
    return task


def rollers(task: Check) -> list[str]:
    """Who rolls each die, in the order that `judge` takes their faces. The leader has no name here."""
    assert isinstance(task, Task)
    opposing = [f"against {name}" for name in rollers(task.against)] if task.against else []
    return [""] * task.dice + [helper.name or "helper" for helper in task.helpers] + opposing


def scoring(task: Check) -> str:
    assert isinstance(task, Task)
    ships = [f"ship {helper.attribute + helper.discipline}" for helper in task.helpers if helper.name == "ship"]
    return "; ".join((f"{task.leader.attribute + task.leader.discipline} or under", *ships[:1]))


def judge(task: Check, faces: Sequence[int]) -> Outcome:
    assert isinstance(task, Task)

    def die(face: int, roller: Roller, owner: str) -> Die:
        scored = score(face, roller)
        return Die(SIDES, face, scored, scored == 2, complicates(face, task.complication_range), owner)

    own = [die(face, task.leader, "") for face in faces[: task.dice]]
    if task.determination:
        own.append(Die(SIDES, 1, task.determination, task.determination == 2, False, DETERMINATION))
    helping = [
        die(face, who, who.name or "helper") for face, who in zip(faces[task.dice :], task.helpers, strict=False)
    ]
    if not any(each.score for each in own):
        helping = [replace(each, score=0, critical=False) for each in helping]
    dice = (*own, *helping)
    successes = sum(each.score for each in dice)
    against = judge(task.against, faces[task.dice + len(task.helpers) :]) if task.against else None
    momentum = _momentum(successes - task.difficulty, against.momentum if against else 0)
    return Outcome(
        dice,
        successes,
        task.difficulty,
        passed=momentum is not None,
        momentum=momentum or 0,
        complications=sum(each.mishap for each in dice),
        against=against,
    )


def _momentum(surplus: int, opposing_momentum: int) -> int | None:
    """The active side's Momentum, or None if it fails. It wins ties."""
    return surplus - opposing_momentum if surplus >= opposing_momentum else None


def at_cost(outcome: Outcome) -> Outcome:
    """Success at a cost: a failure passes, with one more Complication and no Momentum."""
    return outcome if outcome.passed else replace(outcome, passed=True, complications=outcome.complications + 1)


@lru_cache(maxsize=4096)
def _faces(roller: Roller) -> list[int]:
    return tally(score(face, roller) for face in range(1, SIDES + 1))


def _ways(task: Task) -> list[int]:
    alone = [0] * task.determination + convolve((_faces(task.leader), task.dice))
    helped = convolve(([0, *alone[1:]], 1), *((_faces(helper), 1) for helper in task.helpers))
    # Helpers add nothing when the leader scores nothing.
    helped[0] += alone[0] * SIDES ** len(task.helpers)
    return helped


@lru_cache(maxsize=16384)
def odds(task: Check) -> Odds:
    assert isinstance(task, Task)
    ways = _ways(task)
    rivals = [(0, 1)]
    if task.against:
        rivals = [(max(0, n - task.against.difficulty), count) for n, count in enumerate(_ways(task.against))]
    passes = total_surplus = 0
    for successes, count in enumerate(ways):
        for rival_momentum, rival_count in rivals:
            momentum = _momentum(successes - task.difficulty, rival_momentum)
            if momentum is not None:
                passes += count * rival_count
                total_surplus += momentum * count * rival_count
    rolled, rival_outcomes = task.dice + len(task.helpers), sum(count for _, count in rivals)
    safe_faces = sum(not complicates(face, task.complication_range) for face in range(1, SIDES + 1))
    return Odds(
        outcomes=SIDES**rolled * rival_outcomes,
        passes=passes,
        mishaps=(SIDES**rolled - safe_faces**rolled) * rival_outcomes,
        ways=tuple(count * rival_outcomes for count in ways),
        total_surplus=total_surplus,
    )
