"""Polls of the viewers. The table has the last word."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Answer, Choose, Command, Engage, OpenPoll, Order, VoyageCommand
from bridge.model.errors import Refusal
from bridge.model.scene import Poll
from bridge.model.text import counted
from bridge.rules.play import Play

MOST_OPTIONS = 5
SECONDS = (5, 3600)
CHARACTERS = 200
# An option of chat's may have to say all that a reward does.
BINDING_CHARACTERS = 300
_CALLED_OFF = "The bridge takes over, and the vote is called off."


def _poll(play: Play) -> Poll:
    if not play.state.poll:
        raise Refusal("No poll is open.")
    return play.state.poll


def check_seconds(seconds: int) -> None:
    if not SECONDS[0] <= seconds <= SECONDS[1]:
        raise Refusal(f"A poll runs for {SECONDS[0]} to {SECONDS[1]:,} seconds.")


def open_poll(play: Play, command: OpenPoll) -> None:
    if play.state.poll:
        raise Refusal("A poll is open already: accept or veto it first.")
    if not 2 <= len(command.options) <= MOST_OPTIONS:
        raise Refusal(f"A poll has from 2 to {MOST_OPTIONS} options.")
    check_seconds(command.seconds)
    most = BINDING_CHARACTERS if command.binding else CHARACTERS
    if not all(0 < len(text.strip()) <= most for text in (command.question, *(o.text for o in command.options))):
        raise Refusal(f"A question and each option are from 1 to {most} characters.")
    poll = Poll(play.state.polls_held + 1, command.question, command.options, command.seconds, binding=command.binding)
    listed = "; ".join(f"{number}: {option.text}" for number, option in enumerate(poll.options, 1))
    play.emit(ev.PollChanged(poll, "" if poll.binding else f"The viewers are asked: {poll.question} ({listed})"))


def close(play: Play) -> None:
    poll = _poll(play)
    if not poll.seconds or poll.tally is not None:
        raise Refusal("The voting has closed already.")
    play.emit(ev.PollChanged(replace(poll, seconds=0), "The voting closes early."))


def count(play: Play, tally: tuple[int, ...]) -> None:
    poll = _poll(play)
    if poll.tally is not None:
        raise Refusal("The votes are counted already.")
    if len(tally) != len(poll.options) or min(tally) < 0:
        raise Refusal(f"Give the votes for each of the {len(poll.options)} options.")
    poll = replace(poll, tally=tally)
    leading = " and ".join(poll.options[place].text for place in poll.leaders)
    verdict = "tie" if len(poll.leaders) > 1 else "leads"
    note = f"Of {counted(sum(tally), 'vote')}, {leading} {verdict} with {max(tally)}." if leading else "Nobody voted."
    play.emit(ev.PollChanged(poll, "" if poll.binding else note))


def settle(play: Play, place: int | None) -> None:
    poll = _poll(play)
    if place is None:
        play.emit(ev.PollChanged(None, _CALLED_OFF if poll.binding else "The table vetoes the poll."))
    elif poll.tally is None:
        advice = "wait, or use `poll close`" if poll.seconds else "the count comes once they have seen the poll close"
        raise Refusal(f"The viewers are still voting: {advice}.")
    elif poll.binding and place in (poll.leaders or range(len(poll.options))):
        votes = f"with {poll.tally[place]} of {counted(sum(poll.tally), 'vote')}"
        chooser = f"Chat chooses, {votes}" if poll.leaders else "Nobody voted, so the autopilot chooses"
        play.emit(ev.PollChanged(None, f"{chooser}: {poll.options[place].text}.", place))
    elif place not in poll.leaders:
        raise Refusal("Only an option with the most votes can be accepted: otherwise, veto the poll.")
    else:
        play.emit(ev.PollChanged(None, f"The table accepts the viewers' choice: {poll.options[place].text}.", place))


def overtake(play: Play, command: Command) -> None:
    """Whoever decides for the crew calls chat's vote off. It is part of their order, so one undo takes back both."""
    poll = play.state.poll
    if poll and poll.binding and isinstance(command, Order | Answer | Choose | Engage | VoyageCommand):
        settle(play, None)
