"""What every struct in the model has in common."""

from msgspec import Struct


class Data(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A frozen struct. A dict inside one is never changed either: it is replaced.

    So none can be part of a cycle, and the garbage collector need not track them.

    Subclasses would inherit `frozen=True`, but they repeat it because type checkers need that.
    """
