"""Ship encounters: the frame that both rule sets play in."""
