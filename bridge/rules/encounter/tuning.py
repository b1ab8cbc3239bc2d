"""The figures of the encounter frame that are this game's own, and not a published rule."""

PARTIES = 2
TORPEDOES_BASE = 2
TORPEDOES_PER_CARGO = 2
SALVO_TORPEDOES = 3
# The most strength of a jam or an overcharge, and the damage that each point of a failed overcharge does to the ship.
MOST_STRENGTH = 3
BACKLASH = 2

# The strength of sweep that finds a hidden ship.
NEBULA_CONCEALMENT = 2
CLOAK_CONCEALMENT = 3
RADIATION_DRAIN = 2

# A ship with this share of its integrity left, or less, is crippled.
CRIPPLED = 0.5

# What it costs in 2d20 Momentum to wear down one more point of resolve, or to beam off one more group.
PARLEY_PRICE = 3
TRANSPORT_PRICE = 1
