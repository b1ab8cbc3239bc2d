"""Talents: which of them apply, what they do, and how that is said."""
