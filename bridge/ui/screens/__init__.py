"""A screen for each station. None imports another: they are reached by name, through `routes`."""
