"""What a seat can look up in its log, beyond what its view holds."""

from bridge.model.base import Data


class Note(Data, frozen=True):
    """`line` is the record that holds it, and `about` the person, ship or scene that it is on, if any."""

    line: int
    about: str
    text: str


class Notebook(Data, frozen=True):
    """The seat's own notes, and the text of each scene that has been opened, by title. The oldest come first."""

    notes: tuple[Note, ...] = ()
    scenes: dict[str, str] = {}

    def on(self, subject: str) -> list[Note]:
        return [note for note in self.notes if note.about == subject]
