"""Bridge Console: a starship's bridge at a terminal."""
