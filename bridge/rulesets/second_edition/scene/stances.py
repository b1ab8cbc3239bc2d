"""Second edition's stances."""

from bridge.rulesets.d20 import social
from bridge.rulesets.d20.stances import COMMON

CHARGES = ("intense", "piercing", "area")
# With the words that show each one.
STANCES = {
    **COMMON,
    "cover": "in cover",
    "disarmed": "disarmed",
    "unaware": "unaware",
    **{f"charged-{quality}": f"charged for {quality.title()}" for quality in CHARGES},
    **social.STANCES,
    "pressed": "must yield, or resist for {} Stress",
}
# What one attack uses up.
FOR_ONE_ATTACK = ("aimed", *(f"charged-{quality}" for quality in CHARGES))
