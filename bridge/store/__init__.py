"""A campaign on disk: one SQLite file that only grows."""

from bridge.store.journal import Store

__all__ = ["Store"]
