"""Engineering between fights, a page at a time."""

from bridge.ui.screens.yard.ship import ShipPage as YardScreen

__all__ = ["YardScreen"]
