"""What both editions of Star Trek Adventures share."""
