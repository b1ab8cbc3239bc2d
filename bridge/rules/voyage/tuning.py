"""The figures of the voyage that are this game's own, and that no house rule changes."""

from typing import NamedTuple

from bridge.model.tour import Difficulty, Verdict


class Terms(NamedTuple):
    """What a difficulty changes. A mission's danger is scaled by `danger_percent`, and then gains `danger_added`."""

    danger_percent: int
    danger_added: int
    # The fleet's faith at the start, and what each mission won adds.
    faith: int
    faith_a_win: int
    # In a committed tour, the chance that an officer who ends a fight injured dies.
    death_percent: int
    score_percent: int


DIFFICULTY: dict[Difficulty, Terms] = {
    "easy": Terms(danger_percent=40, danger_added=0, faith=9, faith_a_win=1, death_percent=10, score_percent=50),
    "fair": Terms(danger_percent=100, danger_added=0, faith=6, faith_a_win=1, death_percent=25, score_percent=100),
    "hard": Terms(danger_percent=135, danger_added=2, faith=5, faith_a_win=1, death_percent=40, score_percent=200),
}
# What costs the fleet's faith: a mission's result, a beaten ship, and an officer's death.
FAITH = {"draw": -1, "loss": -2, "missed": -3, "beaten": -1, "death": -1}
POINTS = {
    "Missions won": 100,
    "Missions missed": -50,
    "The fleet's faith": 20,
    "Officers lost": -50,
    "Ships lost": -100,
}
ENDING_POINTS: dict[Verdict, int] = {"triumph": 600, "victory": 400, "hollow": 100}

SUPPLIES_BASE = 6
SUPPLIES_PER_CARGO = 4
OPENING_SUPPLIES = 10
TORPEDOES_PER_SUPPLY = 2
HULL_PER_SUPPLY = 3
HULL_A_TURN = 2
FABRICATOR_TURNS = 2

# Health returns every this many turns less the ship's Medical, and Morale drifts every this many.
HEALING_TURNS = 5
DRIFT_TURNS = 4

BOARD_SIZE = 3
BOARD_TURNS = 5
DISTANCES = (16, 36)
# A deadline allows for this many light years a turn, give or take the slack.
EXPECTED_PACE = 4
SLACK = (-2, 2)
BASE_REWARD = 4
# A reward grows with the arc's danger, and faster with what a mission adds to that.
DANGER_PER_SUPPLY = 3
REWARD_PER_DANGER = 2
MOST_DANGER = 16
MISSES_PER_DANGER = 2
# Beginning the encounter this many turns before the deadline takes the enemy by surprise.
EARLY_TURNS = 3
EVENT_PERCENT = 20
MAX_CRUISE_DIFFICULTY = 2
# Wins, with the last mission among them, for a victory.
VICTORY_WINS = 6
# What the planner expects a mission to take.
USUAL_MISSION_TURNS = 7

RESEARCH_TURNS = 4
ADVANCES_A_MISSION = 2
# The research that a refit turns into a new mark, and that a prototype and a refit standard each bring.
RESEARCH_PER_MARK = 2
PROTOTYPE_RESEARCH = 1
STANDARD_RESEARCH = 2
WORK_SAVED_PER_RESEARCH = 2
REFIT_TURNS = 6

TOW_TURNS = 4
REPLACEMENT_TURNS = 8
