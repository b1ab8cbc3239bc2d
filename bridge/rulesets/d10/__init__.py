"""The d10 pool game."""
