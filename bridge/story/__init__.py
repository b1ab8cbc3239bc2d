"""Events and views, in words."""

from bridge.story.glossary import glossary
from bridge.story.lines import LogLine, bare_roll, effect_name, is_for_audience, tell

__all__ = ["LogLine", "bare_roll", "effect_name", "glossary", "is_for_audience", "tell"]
