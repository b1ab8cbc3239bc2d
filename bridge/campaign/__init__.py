"""An open campaign: its one writer, its file, and its log as each seat reads it."""
