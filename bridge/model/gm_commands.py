"""What a GM's table can ask for beyond rolls: scenes and their people, the pools, and a hand in the ship's fights."""

from typing import Literal

from bridge.model.commands import Alert, Command
from bridge.model.scenario import ExtendedTask, Placement, Result
from bridge.model.sheets import Officer, Ship


class TableCommand(Command, frozen=True):
    pass


class StageScene(TableCommand, frozen=True):
    """Prepares a scene in secret, or rewrites its text."""

    title: str
    text: str = ""


class OpenScene(TableCommand, frozen=True):
    """Ends the present scene, and opens the one staged under that title, or a new one. With no title, opens none."""

    title: str = ""
    text: str = ""


class SetTrait(TableCommand, frozen=True):
    """`scene` is the title of a staged scene, here and below. With none, it is the present one."""

    trait: str
    on: bool = True
    scene: str = ""


class SetTrack(TableCommand, frozen=True):
    """With no task, removes the track."""

    name: str
    task: ExtendedTask | None
    scene: str = ""


class AddNpc(TableCommand, frozen=True):
    """They wait in the wings until they are revealed, or until their scene opens."""

    sheet: Officer
    scene: str = ""
    # More than one are numbered.
    count: int = 1


class Show(TableCommand, frozen=True):
    """Reveals or hides an NPC or a ship."""

    name: str
    shown: bool = True


class Dismiss(TableCommand, frozen=True):
    """Removes an NPC, a staged scene, a ship on file or a ship in the fight."""

    name: str


class SetAlert(TableCommand, frozen=True):
    alert: Alert


class UsePool(TableCommand, frozen=True):
    pool: Literal["momentum", "threat"]
    change: int
    why: str = ""


class UseDetermination(TableCommand, frozen=True):
    """The GM awards a point, or its owner spends one."""

    officer: str
    change: Literal[1, -1]
    why: str = ""


class Lend(TableCommand, frozen=True):
    """With nobody to lend to, takes the officer back."""

    officer: str
    to: str = ""


class StartFight(TableCommand, frozen=True):
    """The first side opens. With no sides, the fight is over."""

    sides: tuple[tuple[str, ...], tuple[str, ...]] | None


class TakeTurn(TableCommand, frozen=True):
    """Uses up someone's turn in an away-team fight on something other than an attack or first aid."""

    who: str


class AvoidInjury(TableCommand, frozen=True):
    who: str
    price: Literal["momentum", "complication"] = "momentum"


class PlaceShip(TableCommand, frozen=True):
    placement: Placement
    sheet: Ship
    hidden: bool = False


class EndEncounter(TableCommand, frozen=True):
    result: Result
