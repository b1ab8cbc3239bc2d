"""Star Trek Adventures, second edition."""
