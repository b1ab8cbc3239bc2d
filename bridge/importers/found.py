"""What a reader makes of a file."""

from msgspec import Struct

from bridge.model.sheets import Crew, Mark, Officer, Ship


class Notes(Struct):
    """What was worked out rather than read, and what was passed over. `supplied` are ratings that the file lacks.

    `progress` (paid, out of a price) and `marks` stood beside a stat, and wait to be squared with the campaign.
    """

    derived: list[str] = []
    skipped: list[str] = []
    supplied: list[str] = []
    progress: dict[str, tuple[int, int]] = {}
    marks: dict[str, Mark] = {}


class Found(Struct, frozen=True):
    """`place` is where the sheet starts in its file. `rules` is empty for a crew, which serves every rule set.

    A `whole` sheet says all that there is to say, even by leaving a thing out, so nothing is added to it. A ship's
    ratings are `totals` if they count her modules and upgrades in.
    """

    sheet: Officer | Ship | Crew
    place: str
    rules: str
    notes: Notes
    whole: bool = False
    totals: bool = False


class FileSheets(Struct, frozen=True):
    """`skipped` is what belongs to no sheet."""

    format: str
    sheets: list[Found]
    skipped: list[str] = []
