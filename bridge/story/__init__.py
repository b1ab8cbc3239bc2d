"""Events and views, in words."""

from bridge.model.dice_text import verdict
from bridge.story.effects import effect_name
from bridge.story.glossary import glossary
from bridge.story.lines import Line, bare_roll, is_for_audience, tell

__all__ = ["Line", "bare_roll", "effect_name", "glossary", "is_for_audience", "tell", "verdict"]
