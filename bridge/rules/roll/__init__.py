"""The one roll. A ship's order, a called task, an attack, a drill and a voyage trial all go through it."""
