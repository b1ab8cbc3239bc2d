"""Events and views, in words."""

from bridge.model.dice_text import verdict
from bridge.story.effects import effect_name
from bridge.story.glossary import glossary
from bridge.story.lines import Line, tell

__all__ = ["Line", "effect_name", "glossary", "tell", "verdict"]
