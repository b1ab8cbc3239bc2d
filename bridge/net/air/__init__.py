"""On air: the viewscreen drawn once and sent to every viewer, their polls, and the web pages."""
