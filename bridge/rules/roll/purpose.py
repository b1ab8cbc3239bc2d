"""What a roll is for. The steps are the same for every roll, and its purpose supplies the rest."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from bridge.model.commands import Answer, RollCommand
from bridge.model.dice import Outcome, Setup
from bridge.model.errors import Refusal
from bridge.model.offers import Cost, Offer, Prompt
from bridge.model.roll import Roll
from bridge.model.scenario import Status
from bridge.model.state import State
from bridge.model.talents import Use
from bridge.rules.interface.dice import Change, Spend, Spender
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.talents.matching import needs_offer
from bridge.rules.talents.wording import describe


class Purpose:
    """One side of a roll, at one moment. A subclass names the kind of command that it serves."""

    _by_command: ClassVar[dict[type[RollCommand], type["Purpose"]]] = {}

    who: str
    spender: Spender
    # Who may see the roll besides the GM, if it is private.
    audience: tuple[str, ...] | None = None
    # Whether it can draw on the pool and add to it.
    banks = True

    def __init_subclass__(cls, serves: type[RollCommand] | None = None) -> None:
        if serves:
            Purpose._by_command[serves] = cls

    def __init__(self, state: State, roll: Roll) -> None:
        self.state, self.roll, self.rules = state, roll, rule_set(state.rules)

    @staticmethod
    def of(state: State, roll: Roll) -> "Purpose":
        return Purpose._by_command[type(roll.command)](state, roll)

    @property
    def kind(self) -> str:
        """What the dice are for. Together with the roller's name, it is part of each die's key."""
        raise NotImplementedError

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def effort_name(self) -> str:
        return "Damage"

    @property
    def is_stepwise(self) -> bool:
        """Whether its owner takes each step. Otherwise all take their defaults."""
        if not self.roll.command.stepwise:
            return False
        owner = self.state.officers.get(self.roll.owner)
        return not (owner and owner.autopilot)

    @property
    def has_lapsed(self) -> bool:
        """Whether something that it rests on has gone while it waited."""
        return False

    def on_asked(self, play: Play) -> None:
        """Called when play stops for an answer."""

    # Before the dice

    def plan(self, command: RollCommand) -> tuple[Setup, Cost]:
        """Raises Refusal for a roll that cannot be made, or paid for."""
        raise NotImplementedError

    def formula(self, setup: Setup | None = None) -> str:
        """The roll in words. For a defender, it includes the attack that they face."""
        setup, rival = setup or self.plan(self.roll.command)[0], self.roll.rival
        if rival:
            theirs = replace(rival.planned.check, against=None)
            setup = replace(setup, check=replace(setup.check, against=theirs), defence=rival.planned.terms)
        return self.rules.dice.formula(setup)

    def offer(self) -> Offer | None:
        return None

    def summons(self) -> str:
        """The line for the log as it first waits for its dice."""
        return ""

    def has_a_choice(self) -> bool:
        return True

    def changes(self) -> Iterator[Change]:
        command = self.roll.command
        try:
            setup = self.plan(command)[0]
        except Refusal:
            return
        yield from self.rules.dice.changes(self.state, self.spender, setup, command)
        yield from talent_changes(self.state, self.who, setup, command)
        person = None if self.state.tour.committed else self.spender.person
        # A defence is made in haste, and another Focus adds nothing to the one that fits.
        is_settled = self.roll.defending and setup.speciality and command.boost.speciality is None
        if person and person.specialities and person.name in self.state.officers and not is_settled:
            # One key goes round them all.
            options = (*person.specialities, "")
            now = setup.speciality if setup.speciality in options else ""
            chosen, word = options[(options.index(now) + 1) % len(options)], self.rules.sheets.speciality
            label = f"Use the {word} {chosen}" if chosen else f"Use no {word}"
            yield Change("focus", label, self.with_speciality(chosen))

    def others_talent(self, choice: str) -> Use | None:
        """The Talent that this choice switches, if it is another officer's to offer."""
        if self.roll.step != "dice" or not choice.startswith("talent:"):
            return None
        try:
            setup = self.plan(self.roll.command)[0]
        except Refusal:
            return None
        uses = (use for use in setup.options if choice == f"talent:{use.talent.name}")
        return next((use for use in uses if needs_offer(self.state, use, self.who)), None)

    def other_payer(self, choice: str) -> str:
        """Who would pay Determination for the Talent that this choice takes up, if it is not whoever rolls."""
        use = self.others_talent(choice)
        is_taken_up = use and use.talent.name not in self.roll.command.boost.toggled
        return use.owner if use and is_taken_up and "determination" in use.talent.price else ""

    def with_speciality(self, chosen: str) -> RollCommand:
        boost = self.roll.command.boost
        boost = replace(boost, speciality=chosen, adjustment=replace(boost.adjustment, focus=False))
        return replace(self.roll.command, boost=boost)

    def help_prompts(self) -> list[Prompt]:
        return []

    def join(self, play: Play, answer: Answer) -> tuple[Roll, str] | None:
        """If the answer offers help or refuses it: the roll as it then is, and a line for the log."""
        if answer.helper:
            raise Refusal("This roll takes no helpers' numbers: name an officer to assist.")
        return None

    def commit(self, play: Play) -> Roll:
        """Announces the roll and pays for it. Returns it with its setup."""
        raise NotImplementedError

    def defence(self, play: Play) -> Roll | None:
        """The other side, if it is opposed."""
        return None

    # After the dice

    def logged(self, outcome: Outcome) -> Outcome:
        return outcome

    def spends(self) -> list[Spend]:
        return []

    def suggest(self) -> list[str]:
        """The keys of the spends that are worth making, in order."""
        return []

    def is_decisive(self, keys: list[str]) -> bool:
        """Whether those spends may settle the matter, so that nothing else should have first call on the funds."""
        return False

    def spared(self) -> dict[str, tuple[Status, ...]]:
        """The ships that the roll could harm and a goal needs alive, each with the fates that would lose the goal."""
        return {}

    def preview(self, roll: Roll) -> str:
        """What the roll would do, if nothing more were spent."""
        return "It succeeds" if roll.result.passed else "It fails"

    def bonus_source(self) -> str:
        return "a Talent"

    def bought(self, play: Play, spend: Spend, text: str) -> None:
        """What a spend does at once."""

    def apply(self, play: Play) -> None:
        """Applies the result of the roll."""

    def mishaps(self) -> dict[str, str]:
        """The ways to settle one of its mishaps, by key. With none, they come to nothing."""
        return self.rules.pools.mishaps(self.state, self.spender)

    def usual_mishap(self) -> str:
        return next(iter(self.mishaps()))

    def unasked_mishap(self) -> str:
        """How one is settled when nobody is asked."""
        return self.usual_mishap()

    def suffer(self, play: Play, key: str, text: str) -> None:
        self.rules.pools.suffer(play, self.spender)

    def close(self, play: Play) -> Roll | None:
        """Ends the roll, or returns it at a further step that only this purpose has."""
        return None


def talent_changes(state: State, roller: str, setup: Setup, command: RollCommand) -> Iterator[Change]:
    toggled = command.boost.toggled
    for name, use in {use.talent.name: use for use in setup.options}.items():
        is_used = name in setup.talents or use in setup.uses
        verb = f"Ask {use.owner} for" if needs_offer(state, use, roller) else "Use"
        label = f"Leave out {name}" if is_used else f"{verb} {name}"
        about = f" ({use.talent.situation})" if use.talent.situation and not is_used else ""
        turned = tuple(each for each in toggled if each != name) if name in toggled else (*toggled, name)
        changed = replace(command, boost=replace(command.boost, toggled=turned))
        yield Change(f"talent:{name}", label + about, changed, describe(use.talent).rstrip("."))
