"""The rule sets, by name. Each is imported when it is first needed."""

from functools import cache
from typing import TYPE_CHECKING

from bridge.model.errors import Refusal
from bridge.model.rule_sets import RULE_SETS as RULE_SETS

if TYPE_CHECKING:
    from bridge.rules.interface import RuleSet


@cache
def rule_set(name: str) -> "RuleSet":
    if name == "2d20":
        from bridge.rules.d20 import ruleset as d20

        return d20
    if name == "d10":
        from bridge.rules.d10 import ruleset as d10

        return d10
    raise Refusal(f'There is no rule set called "{name}": choose {" or ".join(RULE_SETS)}.')
