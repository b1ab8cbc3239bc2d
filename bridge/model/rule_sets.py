"""The rule sets' names, apart from all else so that a first screen or a help text can have them at once."""

RULE_SETS = ("2d20", "d10")
