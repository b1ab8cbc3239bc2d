"""Away-team fights: taking sides, attacks, first aid, and shrugging off an injury."""

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import Attack, FreeRoll
from bridge.model.errors import Refusal
from bridge.model.scene_commands import AvoidInjury, StartFight, TakeTurn
from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.readouts import table
from bridge.ui.lcars.form import Choice, Field, Switch
from bridge.ui.lcars.menu import Item
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.forms import CommandForm
from bridge.ui.screens.table.call import follow_roll
from bridge.ui.screens.table.options import Options, order
from bridge.ui.screens.table.roll_form import RollForm

_SIDES = _OURS, _THEIRS = "away team", "opposition"
_OUT = "out"


def _present(view: View) -> dict[str, Officer]:
    return view.officers | view.scene.cast


def patients(view: View) -> list[str]:
    return [name for name, each in _present(view).items() if readouts.needs_aid(view, each)]


def _actors(deck: Deck) -> list[str]:
    """Those whom this seat plays and who can act. Whoever is due comes first, and an NPC before an officer."""
    view, due = deck.view, table.due(deck.view)
    fit = [name for name, each in _present(view).items() if each.status == "fit"]
    names = [name for name in fit if table.controls(view, deck.session.seat, name)]
    if not names:
        raise Refusal("Nobody whom you play is fit to act.")
    return sorted(names, key=lambda name: (name not in due, name != deck.session.seat, name in view.officers))


class _PersonForm(RollForm):
    """One person does something to another. The sheets are those of when it opened, if either has left since."""

    def __init__(self, deck: Deck, title: str, subjects: list[str], subject: str) -> None:
        self._known = _present(deck.view)
        self.actor, self.subject = Choice(_actors(deck)), Choice(subjects, subject)
        super().__init__(deck, title, "Go")

    def sheet(self, choice: Choice) -> Officer:
        return self.view.people.get(choice.text, self._known[choice.text])

    def after(self) -> None:
        follow_roll(self.deck)


class AttackForm(_PersonForm):
    def __init__(self, deck: Deck) -> None:
        view, actor = deck.view, _actors(deck)[0]
        living = {name: each for name, each in _present(view).items() if each.status != "dead"}
        sides = view.scene.fight.sides if view.scene.fight else (view.officers, view.scene.cast)
        foes = [name for name in sides[actor in sides[0]] if name in living and living[name].status == "fit"]
        if len(living) < 2:
            raise Refusal("There is nobody here to attack.")
        self._weapon, self._lethal = Choice([""]), Switch()
        super().__init__(deck, "Attack", list(living), next(name for name in (*foes, *living) if name != actor))

    def rows(self) -> list[Field]:
        arms = table.sidearms(self.sheet(self.actor))
        self._weapon.offer({arm.name: f"{'Melee' if arm.melee else 'Ranged'}, damage {arm.damage}." for arm in arms})
        return [
            Field("Target", self.subject),
            Field("Weapon", self._weapon),
            Field("Lethal", self._lethal, "Whoever it brings down dies at the scene's end, without first aid."),
            Field("By", self.actor),
        ]

    def roll(self) -> FreeRoll:
        actor, target = self.sheet(self.actor), self.sheet(self.subject)
        weapon = next(arm for arm in table.sidearms(actor) if arm.name == self._weapon.text)
        attack = Attack(target.name, weapon, self._lethal.is_on)
        return replace(readouts.rule_set(self.view.rules).people.attack_roll(actor, target, attack), stepwise=True)


class AidForm(_PersonForm):
    def __init__(self, deck: Deck) -> None:
        hurt, people = patients(deck.view), deck.view.people
        if not hurt:
            raise Refusal("Nobody here needs first aid.")
        super().__init__(deck, "First aid", hurt, max(hurt, key=lambda name: people[name].status == "dying"))

    def rows(self) -> list[Field]:
        return [Field("Patient", self.subject), Field("By", self.actor)]

    def roll(self) -> FreeRoll:
        roll = readouts.rule_set(self.view.rules).people.aid_roll(self.sheet(self.actor), self.sheet(self.subject))
        return replace(roll, stepwise=True)


def avoiders(deck: Deck) -> list[str]:
    return [name for name in deck.view.scene.avoidable if table.controls(deck.view, deck.session.seat, name)]


def avoid_injury(deck: Deck) -> None:
    def listing() -> list[Item]:
        items = []
        for name in avoiders(deck):
            pool = "Momentum" if name in deck.view.officers else "Threat"
            items.append(order(deck, f"{name} pays in {pool}", AvoidInjury(name), "This can be done once a scene."))
            shaken = AvoidInjury(name, "complication")
            items.append(order(deck, f"{name} takes a Complication", shaken, "The scene gains a harmful trait."))
        return items

    Options(deck, "Avoid an injury", listing).open_unless_empty("There is no injury to avoid.")


def _turns(deck: Deck) -> list[Item]:
    view, fight = deck.view, deck.view.scene.fight
    ready = table.ready(view, fight, fight.side) if fight else []
    detail = "For a turn that goes on anything but an attack or first aid."
    own = [name for name in ready if table.controls(view, deck.session.seat, name)]
    return [order(deck, f"{name} has had their turn", TakeTurn(name), detail) for name in own]


def end_turn(deck: Deck) -> None:
    Options(deck, "End a turn", lambda: _turns(deck)).open_unless_empty("It is not your turn in an away-team fight.")


def open_fight(deck: Deck) -> None:
    if deck.view.scene.fight:
        Options(deck, "The fight", lambda: [*_turns(deck), order(deck, "End the fight", StartFight(None))]).open()
        return
    view, aboard = deck.view, deck.session.company.aboard
    fit = [name for name, each in view.people.items() if each.status == "fit"]
    team = [name for name in view.officers if name in aboard] or [name for name in fit if name in view.officers]
    sides = {
        name: Choice((*_SIDES, _OUT), _OURS if name in team else _THEIRS if name in view.scene.cast else _OUT)
        for name in sorted(fit, key=lambda name: name in view.officers)
    }
    opens = Choice(_SIDES)

    def start() -> StartFight:
        ours, theirs = (tuple(name for name in sides if sides[name].text == side) for side in _SIDES)
        return StartFight((ours, theirs) if opens.text == _OURS else (theirs, ours))

    hidden = "They are in the wings, and joining the fight reveals them."
    fields = [Field(name, side, hidden * (name not in _present(view))) for name, side in sides.items()]
    CommandForm(deck, "Start a fight", "Fight", [Field("First to act", opens), *fields], start).open()
