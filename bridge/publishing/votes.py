"""From the winning votes to the orders that their lines of the ballot stand for."""

import re
from typing import NamedTuple

from bridge.model.errors import Refusal
from bridge.model.names import caseless
from bridge.model.state import View
from bridge.publishing.ballot import COURSE, TASKS, BallotLine, ballot
from bridge.publishing.tally import Vote, read_votes, unformatted, winners

_MOST_VOTES = 500
_MOST_BRACKETS = 10


class Result(NamedTuple):
    """`orders` are in the order in which to give them. The `others` are not on the ballot, and are never run."""

    orders: list[BallotLine]
    others: list[str]
    on_offer: list[str]


def _words(text: str) -> str:
    """Case, spacing and punctuation do not tell votes apart, but a mark's pluses do."""
    return " ".join(re.findall(r"\w+|\+", caseless(text))) or text.strip()


def _line_for(vote: Vote, lines: dict[str, BallotLine]) -> BallotLine | None:
    """What is in brackets after the line's own words is passed over, since odds change."""
    pieces = vote.text.split("(", _MOST_BRACKETS)
    wordings = (_words(" ".join(pieces[:end])) for end in range(len(pieces), 0, -1))
    return next((lines[words] for words in wordings if words in lines), None)


def result(view: View, pasted: str) -> Result:
    # A name may look like formatting, which a paste loses.
    lines = {_words(unformatted(line.text)): line for line in ballot(view, is_whole=True)}

    def identify(vote: Vote) -> tuple[str, str]:
        line = _line_for(vote, lines)
        return (vote.task or line.task, line.text) if line else (vote.task, vote.text)

    votes = read_votes(pasted)
    if len(votes) > _MOST_VOTES:
        raise Refusal(f"Paste at most {_MOST_VOTES} votes: the winning lines are enough.")
    won = [(vote, _line_for(vote, lines)) for vote in winners(votes, identify)]
    orders = list({line.text: line for _, line in won if line}.values())
    if not view.fighting:
        # A drill comes before the training that it pays for, and the ship moves on last.
        orders.sort(key=lambda line: (line.task == COURSE, TASKS.index(line.task)))
    return Result(orders, [vote.text for vote, line in won if not line], [line.text for line in lines.values()])
