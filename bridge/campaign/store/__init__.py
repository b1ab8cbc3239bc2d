"""A campaign on disk: one SQLite file that only grows."""

from bridge.campaign.store.journal import Store

__all__ = ["Store"]
