"""Events and views, in words."""

from bridge.story.effects import effect_name
from bridge.story.glossary import glossary
from bridge.story.lines import Line, tell
from bridge.story.rolls import verdict

__all__ = ["Line", "effect_name", "glossary", "tell", "verdict"]
