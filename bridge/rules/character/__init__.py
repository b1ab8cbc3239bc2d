"""Characters from one mission to the next: their Values and their advances."""
