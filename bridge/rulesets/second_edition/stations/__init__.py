"""Each station's orders, where second edition has its own. `ROWS` lists them with their tasks."""
