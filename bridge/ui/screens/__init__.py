"""Screens and dialogs. They send commands and draw a view: no rule lives here."""
