"""What every struct in the model has in common."""

from msgspec import Struct


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable by convention too: a dict inside one is replaced, never changed.

    Subclasses repeat `frozen=True`, which they would inherit, because type checkers want it.
    """
