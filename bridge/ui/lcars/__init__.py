"""The LCARS kit: functions that draw on a `Canvas` in roles, knowing nothing of Textual, real colours or the rules."""
