"""People in a scene: attacks, injuries and their other actions."""
