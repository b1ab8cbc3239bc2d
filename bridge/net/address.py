"""Where a server listens, or where friends find it."""

import re
from ipaddress import ip_address
from typing import NamedTuple, Self

from bridge.model.errors import Refusal

# Nothing that a shell would act on, since an address ends up in a line to paste.
_SHAPE = re.compile(r"(?:\[(?P<six>[0-9A-Fa-f:.]+)\]|(?P<name>[A-Za-z0-9][A-Za-z0-9._-]{0,252})):(?P<port>[0-9]{1,5})")


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _SHAPE.fullmatch(text.strip())
        if not found or int(found["port"]) > 65_535:
            # What was typed is not quoted, since the screen may be on air.
            raise Refusal("That is not an address: write HOST:PORT, such as 127.0.0.1:2222 or [::1]:2222.")
        return cls(found["six"] or found["name"], int(found["port"]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    @property
    def is_everywhere(self) -> bool:
        """A server can listen here, but nobody can be sent here."""
        return self.host in ("0.0.0.0", "::")


DEFAULT_SSH = Address("127.0.0.1", 2222)
DEFAULT_WEB = Address("127.0.0.1", 8080)
