"""Who is looking. A seat is one of these words, an officer's name, or a newcomer's."""

import re
from typing import Literal, get_args

Station = Literal["command", "helm", "tactical", "science", "engineering", "medical"]
STATIONS: tuple[Station, ...] = get_args(Station)

GM = "gm"
SOLO = "solo"
VIEWER = "viewer"
COMPUTER = "computer"
# Someone who has no officer yet sits as Newcomer 1, Newcomer 2 and so on.
NEWCOMER = "newcomer"
NEWCOMERS_SEAT = re.compile("Newcomer [1-9][0-9]{0,5}")

RESERVED_NAMES = frozenset({GM, SOLO, VIEWER, COMPUTER, "captain", "crew", "ship", "table", "enemies", "all", "bot"})
