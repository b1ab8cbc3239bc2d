"""The figures of d10 combat. That game publishes no combat rules, so all of these are this game's own."""

from bridge.model.sheets import Mount

POINTS_PER_DIE = 4
YIELD: dict[Mount, int] = {"array": 2, "bank": 2, "cannon": 3, "lance": 4, "torpedo": 4}
RAM_YIELD = 2
SALVO_YIELD = 2
BONUS_DAMAGE = 2
# Hull damage causes a breach, and one more for each this many points.
HULL_PER_BREACH = 6
# A hit that goes this far past the last point of Hull destroys the ship.
OVERKILL = 3

MOST_ATTACKS = 2
NPC_SECOND_ATTACK = 2
# An NPC ship's officers have this many dice more than its crew.
NPC_OFFICER_EDGE = 1
# NPC ships take two turns a round, or three from this Scale up. A minor one takes one fewer.
LARGE_SCALE = 5

# Support gives successes less 2, and at most 3.
SUPPORT_TARGET = 3
MOST_SUPPORT = 3
MOST_BONUS_DICE = 3
MOST_PER_CHANNEL = 3
PARLEY_MARGIN = 3
WORK_BASE = 1

# Dice for each step of a circumstance; any other is 1.
DICE_PER_STEP = {
    "another station": 3,
    "range": 2,
    "aimed": 2,
    "debris": 2,
    "cloak": 2,
    "jammed": 2,
    "second task": 2,
    "setback": 2,
    "target exposed": 2,
    "advantage": 2,
}

JOLT_DICE = 2
DISABLING_BREACHES = 4
# An officer with this many untreated wounds is off duty.
DISABLING_WOUNDS = 3
# A core breach destroys the ship when one of its dice shows this or less.
CORE_FAILURE = 3
