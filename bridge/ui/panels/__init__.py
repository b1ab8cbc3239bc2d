"""The parts of the campaign screens: functions that draw something from a view in a given area."""
