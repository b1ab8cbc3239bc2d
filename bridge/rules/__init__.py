"""The rules of play. All of it is pure: no clock, no file, and no chance but the seed's."""
