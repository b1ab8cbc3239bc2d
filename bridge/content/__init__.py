"""Ships, officers and scenarios: the stock ones, a user's own, and generated ones.

Stock files are trusted, and only those that are needed get parsed. A user's files are checked as they load.
"""

from bridge.content.library import (
    check_file,
    engagement,
    opening,
    player_ships,
    scenario_names,
    scenarios,
    vessel,
    vessel_names,
)
from bridge.content.shelves import DIFFICULTIES

__all__ = [
    "DIFFICULTIES",
    "check_file",
    "engagement",
    "opening",
    "player_ships",
    "scenario_names",
    "scenarios",
    "vessel",
    "vessel_names",
]
