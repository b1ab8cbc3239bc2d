"""A player's own files: settings, keys, and where play was left."""
