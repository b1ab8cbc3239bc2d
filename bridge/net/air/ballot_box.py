"""One poll's votes. They are written down as they come, so that a restart loses none."""

from collections import Counter
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

import msgspec

from bridge.model.errors import Refusal
from bridge.model.scene import Poll
from bridge.net.private_files import write_private

MOST_VOTERS = 100_000
MOST_FROM_AN_ADDRESS = 8
_SPARE_LINES = 1_000
_HOUSEHOLD_PREFIX = 64


class Voter(NamedTuple):
    """`source` is from `source_of`, and empty where voters are not limited by it."""

    name: str
    source: str = ""


def source_of(address: str) -> str:
    """Loopback is the host's own machine, or a tunnel that a whole audience shares."""
    try:
        found = ip_address(address)
    except ValueError:
        return ""
    found = getattr(found, "ipv4_mapped", None) or found
    if found.is_loopback:
        return ""
    # One household has a whole block of IPv6 addresses.
    return str(found if found.version == 4 else ip_network((int(found), _HOUSEHOLD_PREFIX), strict=False))


def _heading(poll: Poll) -> bytes:
    """An undo frees a poll's number for another."""
    return msgspec.json.encode((poll.number, poll.question, poll.options))


class BallotBox:
    def __init__(self, poll: Poll) -> None:
        self._heading = _heading(poll)
        self._choices: dict[str, int] = {}
        self._sources: dict[str, str] = {}
        self._voters_from: Counter[str] = Counter()
        self._path: Path | None = None
        self._lines = 0
        self.tally = [0] * len(poll.options)
        self.is_counted = False

    def is_for(self, poll: Poll) -> bool:
        return self._heading == _heading(poll)

    def choice_of(self, voter: Voter) -> int:
        return self._choices.get(voter.name, 0)

    def cast(self, voter: Voter, typed: str) -> None:
        """An option's number, which takes the place of that voter's earlier one."""
        if typed not in map(str, range(1, len(self.tally) + 1)):
            raise Refusal(f"Vote with a number from 1 to {len(self.tally)}.")
        if before := self.choice_of(voter):
            self.tally[before - 1] -= 1
        else:
            self._enrol(voter)
        self._choices[voter.name] = choice = int(typed)
        self.tally[choice - 1] += 1
        if choice != before:
            self._write_down(voter.name)

    def restore(self, path: Path) -> None:
        """Takes the votes in that file, if they are this poll's. A kill may have cut its last line short."""
        with suppress(OSError):
            heading, *lines = path.read_bytes().split(b"\n")
            for line in lines if heading == self._heading else ():
                with suppress(msgspec.DecodeError, UnicodeError, Refusal):
                    name, source, choice = msgspec.json.decode(line, type=tuple[str, str, int])
                    self.cast(Voter(name, source), str(choice))

    def keep_in(self, path: Path | None) -> None:
        """Replaces that file with these votes, and adds later ones to it. On a full disk, they count all the same."""
        self._path, self._lines = path, len(self._choices)
        if path:
            with suppress(OSError):
                write_private(path, b"".join([self._heading, *map(self._line, self._choices)]))

    def _enrol(self, voter: Voter) -> None:
        if len(self._choices) >= MOST_VOTERS:
            raise Refusal(f"This poll has reached its limit of {MOST_VOTERS:,} voters.")
        if voter.source and self._voters_from[voter.source] >= MOST_FROM_AN_ADDRESS:
            raise Refusal(f"{MOST_FROM_AN_ADDRESS} have voted from your address already.")
        self._sources[voter.name] = voter.source
        self._voters_from[voter.source] += 1

    def _write_down(self, name: str) -> None:
        self._lines += 1
        if self._lines > 2 * len(self._choices) + _SPARE_LINES:
            self.keep_in(self._path)
        elif self._path:
            with suppress(OSError), self._path.open("ab") as file:
                file.write(self._line(name))

    def _line(self, name: str) -> bytes:
        return b"\n" + msgspec.json.encode((name, self._sources[name], self._choices[name]))
