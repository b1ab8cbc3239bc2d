"""What the sheets of every rule set have in common."""

from collections.abc import Iterable

from bridge.model.commands import Participant
from bridge.model.dice import Term
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.sheets import CREW_SKILLS, Crew, Mount, Officer, Ship, Weapon
from bridge.model.state import State
from bridge.model.zones import RANGES
from bridge.rules.encounter import tuning
from bridge.rules.interface import Field

COMMON_SHIP_FIELDS = {
    "scale": Field(1, 12, 3),
    "space": Field(0, 30, 0),
    "comfort": Field(0, 12, 1),
    "cargo": Field(0, 12, 1),
    "facilities": Field(0, 12, 0),
}
CREW_SKILL = Field(0, 4, 0)
_BEST_BAND: dict[Mount, int] = {"cannon": 0, "array": 1, "bank": 1, "lance": 2, "torpedo": 2}


def written(sheet: Ship | Officer, word: str, fields: dict[str, Field]) -> int:
    """A rating as the sheet gives it, or its default."""
    value = sheet.ratings.get(word)
    return fields[word].default or 0 if value is None else value


def best_band(weapon: Weapon) -> int:
    return RANGES.index(weapon.range) if weapon.range else _BEST_BAND[weapon.mount]


def torpedo_capacity(ship: Ship) -> int:
    if not any(weapon.mount == "torpedo" for weapon in ship.weapons):
        return 0
    cargo = max(0, written(ship, "cargo", COMMON_SHIP_FIELDS) + ship.bonuses.get("cargo", 0))
    return tuning.TORPEDOES_BASE + tuning.TORPEDOES_PER_CARGO * cargo + ship.bonuses.get("torpedoes", 0)


def even_crew(skill: int) -> Crew:
    return Crew(dict.fromkeys(CREW_SKILLS, skill))


def speciality_for(officer: Officer, topics: tuple[str, ...]) -> str:
    """The officer's Focus or subskill that bears on these topics, if any."""
    for speciality in officer.specialities:
        folded = speciality.casefold()
        for topic in topics:
            if topic in folded:
                return speciality
    return ""


def sheet_of(state: State, participant: Participant) -> Officer | Ship | Crew:
    if participant.who == "crew":
        return state.own.crew
    if person := state.people.get(participant.who):
        return person
    if participant.who in state.vessels:
        return state.vessels[participant.who].sheet
    raise Refusal(f'Nobody is called "{participant.who}".')


def check_words(participant: Participant, known: Iterable[str]) -> None:
    for word in participant.ratings:
        if word not in known:
            raise Refusal(f'{participant.who} has no rating called "{word}".{did_you_mean(word, known)}')


def spell(terms: Iterable[Term]) -> str:
    """Writes a sum out, such as "Tactics 5 + Weapons 3 - range 2"."""
    text = ""
    for label, amount in terms:
        if not text:
            text = f"{label} {amount}".strip()
        else:
            text += f" {'-' if amount < 0 else '+'} " + f"{label} {abs(amount)}".strip()
    return text
