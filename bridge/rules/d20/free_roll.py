"""A task outside any order: from a sheet, or from bare numbers."""

from bridge.model.commands import FreeRoll, Participant
from bridge.model.dice import Roller, Setup, Task, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import CREW_SKILLS, SYSTEMS, Crew, Officer
from bridge.model.state import State
from bridge.rules.d20 import buying
from bridge.rules.d20.dice import validate
from bridge.rules.d20.sheets import ATTRIBUTES, DISCIPLINES, crew_roller, rating
from bridge.rules.sheets import check_words, sheet_of


def _roller(state: State, who: Participant, focus: bool = False) -> tuple[Roller, tuple[Term, ...]]:
    if not who.who:
        if len(who.numbers) != 2:
            raise Refusal("A task needs an Attribute and a Discipline, such as: roll 10+4 difficulty 2")
        attribute, discipline = who.numbers
        return Roller(attribute, discipline, who.focus or focus), (("", attribute), ("", discipline))
    sheet = sheet_of(state, who)
    if isinstance(sheet, Crew):
        check_words(who, CREW_SKILLS)
        if len(who.ratings) != 1 or who.numbers:
            raise Refusal("The crew rolls one skill, such as: roll crew repair difficulty 2")
        roller = crew_roller(sheet, who.ratings[0], "crew")
        return roller, (("Crew", roller.attribute), (who.ratings[0].title(), roller.discipline))
    person = isinstance(sheet, Officer)
    firsts = ATTRIBUTES if person else SYSTEMS
    check_words(who, (*firsts, *DISCIPLINES))
    words = sorted(who.ratings, key=lambda word: word in DISCIPLINES)
    if len(words) != 2 or words[0] not in firsts or words[1] not in DISCIPLINES or who.numbers:
        need = (
            "an Attribute and a Discipline, such as reason" if person else "a System and a Department, such as sensors"
        )
        raise Refusal(f"{who.who} rolls {need} science.")
    first, second = (rating(sheet, word) for word in words)
    roller = Roller(first, second, who.focus or focus or not person, who.who if person else "ship")
    return roller, ((words[0].title(), first), (words[1].title(), second))


def free_roll(state: State, call: FreeRoll) -> tuple[Setup, Cost]:
    boost = call.boost
    adjustment, talents = buying.adjustments(state.people.get(call.leader.who), "roll", boost)
    leader, terms = _roller(state, call.leader, adjustment.focus)
    against = None
    defence: tuple[Term, ...] = ()
    if call.against:
        rival, defence = _roller(state, call.against)
        against = validate(Task(rival, call.against.difficulty))
    task = Task(
        leader,
        max(0, call.leader.difficulty + adjustment.difficulty),
        buying.pool_size(boost, adjustment),
        state.house.determination_score if boost.determination else 0,
        call.complication_range,
        tuple(_roller(state, helper)[0] for helper in call.helpers),
        against,
    )
    modifiers = (
        ("Difficulty", call.leader.difficulty),
        *[("adjusted", adjustment.difficulty)] * bool(adjustment.difficulty),
    )
    extras = adjustment.rerolls, adjustment.bonus_momentum, adjustment.challenge_dice
    setup = Setup(validate(task), terms, modifiers, defence, call.leader.speciality, talents, *extras)
    return setup, buying.cost_of(boost)
