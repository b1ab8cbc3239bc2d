"""Star Trek Adventures, first edition."""
