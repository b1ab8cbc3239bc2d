"""The computer's players: autopilot officers and NPC captains.

A pilot sees only its side's view, never the seed or the next dice, and knows a rule set only by its interface.
"""

from bridge.pilots.dispatch import PILOTS, next_command
from bridge.pilots.officers import Advice, recommend

__all__ = ["PILOTS", "Advice", "next_command", "recommend"]
