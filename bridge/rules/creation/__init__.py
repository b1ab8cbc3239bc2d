"""Session zero: making characters and the ship."""
