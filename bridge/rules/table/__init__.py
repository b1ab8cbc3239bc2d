"""A GM's table: scenes, called rolls, away-team fights, and a hand in the ship's encounters."""
