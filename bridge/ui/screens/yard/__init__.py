"""Engineering between fights, a page at a time."""

from bridge.ui.screens.yard.ship import Ship as Yard

__all__ = ["Yard"]
