"""How the app, or a painted picture, reaches a terminal: here, or over a line."""
