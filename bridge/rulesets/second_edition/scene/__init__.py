"""People in a scene: attacks, Injuries and their other actions."""
