"""Who is looking. A seat is one of these words, or an officer's name."""

GM = "gm"
SOLO = "solo"
VIEWER = "viewer"
COMPUTER = "computer"

RESERVED_NAMES = frozenset({GM, SOLO, VIEWER, COMPUTER, "captain", "crew", "ship", "table", "enemies", "all", "bot"})
