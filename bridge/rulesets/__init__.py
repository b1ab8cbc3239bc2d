"""The games. Each subpackage's `ruleset.py` gathers one, and the modules here hold what more than one of them has."""
