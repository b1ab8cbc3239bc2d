"""A GM's scenes: their people, called rolls and away-team fights."""
