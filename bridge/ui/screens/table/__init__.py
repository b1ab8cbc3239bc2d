"""The dialogs of a GM's table, which the Scene screen, the GM's screen and the stations share."""
