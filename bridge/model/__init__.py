"""Frozen data: sheets, state, commands and events. Nothing here knows a rule."""
