"""What `act` does: the minor and major actions of personal conflict, social conflict, rest and repairs."""

from collections.abc import Callable
from typing import NamedTuple, cast

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Act, Boost, FreeRoll, Participant
from bridge.model.errors import Refusal
from bridge.model.roll import Roll
from bridge.model.sheets import SYSTEMS, System
from bridge.model.state import State
from bridge.rules.encounter.orders.needs import require
from bridge.rules.interface.people import Action
from bridge.rules.play import Play
from bridge.rules.scene import calls, fights, scenes
from bridge.rules.scene.participants import is_unseen, spender_of
from bridge.rules.sheets import speciality_for
from bridge.rules.voyage.supplies import mended
from bridge.rulesets.d20.sheets import ATTRIBUTES
from bridge.rulesets.second_edition import stress, systems
from bridge.rulesets.second_edition.pools import POOLS
from bridge.rulesets.second_edition.scene import injuries, stances

RESTS = {"breather": 4, "break": 8, "sleep": 99}
REPAIR_HOURS = 6
DOCK = 2
_TALKING = ("persua", "negotia", "diploma", "decep", "intimid", "interrog", "composure")


class Rule(NamedTuple):
    """`does` is what it does at once or, if it has a `task`, what a pass does. Persuasion's is `press`."""

    action: Action
    does: Callable[[Play, Act], None]
    task: Callable[[State, Act], FreeRoll] | None = None
    is_minor: bool = False


def _roller(state: State, name: str, words: str, difficulty: int = 0, topics: tuple[str, ...] = ()) -> Participant:
    speciality = speciality_for(state.people[name], topics)
    return Participant(name, tuple(words.split()), focus=bool(speciality), difficulty=difficulty, speciality=speciality)


def _pay_momentum(play: Play, name: str, why: str) -> None:
    spender = spender_of(play.state, name)
    POOLS.check(play.state, spender, {"momentum": 1})
    POOLS.pay(play, spender, {"momentum": 1}, why)


# Minor actions


def _takes(stance: str, note: str) -> Callable[[Play, Act], None]:
    return lambda play, act: stances.take(play, act.who, stance, f"{act.who} {note}.")


def _drops(note: str, *keys: str) -> Callable[[Play, Act], None]:
    return lambda play, act: stances.drop(play, act.who, *keys, note=f"{act.who} {note}.")


def _charge(play: Play, act: Act) -> None:
    stances.drop(play, act.who, *(f"charged-{quality}" for quality in stances.CHARGES))
    stances.take(play, act.who, f"charged-{act.word}", f"{act.who} sets a charge for {act.word.title()}.")


def _take_minor(play: Play, name: str) -> None:
    """The second in a turn costs 1 Momentum."""
    fight = play.state.scene.fight
    if fight and name in fight.sides[0] + fight.sides[1]:
        fights.check_turn(play.state, name)
        taken = fight.minors.count(name)
        require(taken < 2, f"{name} has had an extra minor action this round.")
        if taken:
            _pay_momentum(play, name, "an extra minor action")
        scenes.revise(play, "", fight=replace(fight, minors=(*fight.minors, name)))


# Major actions


def _guard_task(state: State, act: Act) -> FreeRoll:
    return FreeRoll(_roller(state, act.who, "insight security", int(act.target != act.who)), f"Guard {act.target}")


def _direct(play: Play, act: Act) -> None:
    state, fight = play.state, play.state.scene.fight
    side = next((side for side in fight.sides if act.who in side), ()) if fight else ()
    if not fight or act.target == act.who or act.target not in fights.standing(state, side):
        raise Refusal("Direct an ally who is standing, on the same side of an away-team fight.")
    fights.check_turn(state, act.who)
    require(act.target not in fight.hurried, f"{act.target} has had an extra action this round.")
    _pay_momentum(play, act.who, "directing")
    play.emit(ev.Narrated(f"{act.who} directs {act.target}, who acts at once."))
    fights.pass_turn(play, act.who, extra=(act.target, act.who))


def _trait_task(state: State, act: Act) -> FreeRoll:
    require(act.text, f"Name the trait, such as: act {act.kind} for Thick smoke")
    if act.kind == "weaken":
        scenes.named_trait(state, act.text)
    label = f"{act.kind.title()} the trait {act.text}"
    return FreeRoll(_roller(state, act.who, "insight command", 2), label)


def _heal_task(state: State, act: Act) -> FreeRoll:
    patient = state.people[act.target]
    require(patient.injuries, f"{patient.name} has no Injury to heal.")
    require(not state.scene.fight and not state.fighting, "Healing takes hours, so it waits until the fight is over.")
    worst = max(stress.wounds(patient), key=lambda wound: wound.severity)
    medic = _roller(state, act.who, "control medicine", worst.severity + (not worst.treated), ("surgery", "trauma"))
    return FreeRoll(medic, f"Heal {patient.name}")


def _heal(play: Play, act: Act) -> None:
    patient = play.state.people[act.target]
    if patient.injuries and patient.status != "dead":
        *left, worst = sorted(stress.wounds(patient), key=lambda wound: wound.severity)
        note = f"{patient.name} is healed of an Injury, in {worst.severity} hours."
        fights.recover(play, replace(injuries.keeping(patient, left), status="fit"), note)


def _repair_task(state: State, act: Act) -> FreeRoll:
    system = cast(System, act.word)
    require(not state.fighting, "A full repair takes hours, so it waits until the encounter is over.")
    require(system in state.own.breaches, f"{system.title()} has no breach.")
    difficulty = 2 if systems.unpatched(state.own, system) < state.own.breaches[system] else 3
    difficulty -= DOCK if act.kind == "dock" else 0
    engineer = _roller(state, act.who, "control engineering", difficulty, ("repair", "damage", "maintenance"))
    return FreeRoll(engineer, f"Repair {system.title()}")


def _repair(play: Play, act: Act) -> None:
    """A patched breach is the first to be mended."""
    vessel = mended(play.state.own, 1, cast(System, act.word))
    patched = list(vessel.patched)
    if act.word in patched:
        patched.remove(act.word)
    note = f"A breach of {act.word.title()} is repaired, in {REPAIR_HOURS} hours."
    play.emit(ev.ShipRevised(replace(vessel, patched=tuple(patched)), note))


def _rest(play: Play, act: Act) -> None:
    person = play.state.people[act.who]
    require(not play.state.scene.fight and not play.state.fighting, "Nobody rests in the middle of a fight.")
    require(person.gauge(stress.STRESS), f"{act.who} has no Stress to shed.")
    after = stress.relieved(person, RESTS[act.word])
    play.emit(ev.OfficerRevised(after, f"{act.who} rests ({act.word}), and has {after.gauge(stress.STRESS)} Stress."))


def _fatigue(play: Play, act: Act) -> None:
    person = play.state.people[act.who]
    require(stress.is_fatigued(person), f"{act.who} is not Fatigued.")
    require(not person.gauge(stress.SHUT_DOWN), f"{act.who} has chosen already, and must rest first.")
    note = f"Fatigue makes {act.word.title()} fail {act.who}."
    stances.take(play, act.who, stress.SHUT_DOWN, note, ATTRIBUTES.index(act.word) + 1)


# Social conflict


def _persuade_task(state: State, act: Act) -> FreeRoll:
    """The target rolls to stand firm, with the persuader's successes as their Difficulty."""
    require(act.boost == Boost(), "Add to a persuasion step by step: act persuade NAME step")
    persuader = _roller(state, act.who, "presence command", topics=_TALKING)
    target = _roller(state, act.target, "insight command", topics=_TALKING)
    return FreeRoll(target, f"{act.who} tries to persuade {act.target}", against=persuader)


def press(play: Play, act: Act, roll: Roll) -> None:
    """`roll` is the persuader's, and has won."""
    target = play.state.people[act.target]
    weight = roll.result.successes + roll.spent.count("press") + target.gauge("evidence") + target.gauge("lies")
    price = "Stress" if target.name in play.state.officers else "Threat"
    note = f"{target.name} must yield, or resist for {weight} {price}."
    stances.take(play, target.name, "pressed", note, weight)


def _answer(play: Play, act: Act) -> None:
    state, weight = play.state, play.state.people[act.who].gauge("pressed")
    require(weight, f"Nobody has talked {act.who} round.")
    if act.kind == "yield":
        stances.drop(play, act.who, "pressed", "evidence", "lies", note=f"{act.who} yields.")
        return
    stances.drop(play, act.who, "pressed", note=f"{act.who} resists.")
    if act.who in state.officers:
        require(stress.room_for_stress(state.people[act.who]), f"{act.who} can take no more Stress, and must yield.")
        stress.take_stress(play, act.who, weight)
    else:
        POOLS.check(state, spender_of(state, act.who), {"threat": weight})
        POOLS.pay(play, spender_of(state, act.who), {"threat": weight}, "resisting")


def _against(words: str, theirs: str) -> Callable[[State, Act], FreeRoll]:
    return lambda state, act: FreeRoll(
        _roller(state, act.who, words, topics=_TALKING),
        f"{act.kind.title()} {act.target}",
        against=_roller(state, act.target, theirs, topics=_TALKING),
    )


def _adds(stance: str, note: str) -> Callable[[Play, Act], None]:
    def add(play: Play, act: Act) -> None:
        level = play.state.people[act.target].gauge(stance) + 1
        stances.take(play, act.target, stance, note.format(who=act.who, target=act.target), level)

    return add


def _negotiate(play: Play, act: Act) -> None:
    require(act.text, "Say what is on offer, such as: act negotiate Krell for safe passage")
    scenes.add_trait(play, f"Offered to {act.target}: {act.text}")
    scenes.add_trait(play, f"{act.who} owes {act.target}")


def _minor(help: str, does: Callable[[Play, Act], None], words: tuple[str, ...] = ()) -> Rule:
    return Rule(Action(f"Minor: {help}", words=words), does, is_minor=True)


def _at_someone(help: str) -> Action:
    return Action(help, at_someone=True)


# fmt: off
RULES = {
    "aim": _minor("the next shot re-rolls a die, or two with an Accurate weapon.", _takes("aimed", "takes aim")),
    "charge": _minor("the next shot of a Charge weapon gains a quality.", _charge, stances.CHARGES),
    "cover": _minor("move into cover, and oppose shots.", _takes("cover", "takes cover")),
    "move": _minor("move a zone, and out of cover.", _drops("moves", "cover")),
    "prone": _minor("drop: shots at you are harder, and blows are worse.", _takes("prone", "drops prone")),
    "stand": _minor("stand up.", _drops("stands up", "prone")),
    "draw": _minor("draw a weapon, or pick one up.", _drops("draws a weapon", "disarmed")),
    "interact": _minor("work a door, a panel or the like.", _drops("interacts")),
    "guard": Rule(
        _at_someone("Attacks on yourself or an ally are harder, until that person's next turn."),
        lambda play, act: stances.take(play, act.target, "guarded", f"{act.target} is guarded."), _guard_task,
    ),
    "sprint": Rule(
        Action("Run two zones. Every success is Momentum."), _drops("sprints", "cover", "prone"),
        lambda state, act: FreeRoll(_roller(state, act.who, "fitness conn", 0, ("athlet", "running")), "Sprint"),
    ),
    "direct": Rule(_at_someone("For 1 Momentum, an ally acts at once, with your help."), _direct),
    "create": Rule(
        Action("Create the trait named after `for`, or add 1 to its Potency."),
        lambda play, act: scenes.add_trait(play, act.text), _trait_task,
    ),
    "weaken": Rule(
        Action("Take 1 off the Potency of the trait named after `for`. At 0 it is gone."),
        lambda play, act: scenes.weaken_trait(play, act.text), _trait_task,
    ),
    "surprise": Rule(
        _at_someone("They are unaware, and do not oppose the next attack."),
        lambda play, act: stances.take(play, act.target, "unaware", f"{act.target} is caught unaware."),
        _against("control security", "insight security"),
    ),
    "persuade": Rule(
        _at_someone("They roll against your successes. If they lose, they yield or resist."),
        lambda play, act: None, _persuade_task,
    ),
    "evidence": Rule(
        _at_someone("Persuading them is 1 easier, and costs them 1 more Stress."),
        _adds("evidence", "{who} shows {target} evidence."),
    ),
    "deceive": Rule(
        _at_someone("A lie that is believed adds 1 Stress to persuasion, and 1 to its complication range."),
        _adds("lies", "{target} believes the lie."), _against("presence command", "insight command"),
    ),
    "intimidate": Rule(
        _at_someone("A win leaves them with a trait of fear."),
        lambda play, act: scenes.add_trait(play, f"{act.target} fears {act.who}"),
        _against("presence security", "control command"),
    ),
    "negotiate": Rule(_at_someone("The offer after `for` becomes a trait, and its price another."), _negotiate),
    "yield": Rule(Action("Give in to a persuasion."), _answer),
    "resist": Rule(Action("Stand firm against a persuasion, and take its Stress."), _answer),
    "rest": Rule(Action("Shed 4 Stress in minutes, 8 in half an hour, or all in sleep.", words=tuple(RESTS)), _rest),
    "fatigue": Rule(Action("Choose the Attribute that Fatigue makes fail.", words=ATTRIBUTES), _fatigue),
    "heal": Rule(_at_someone("Heal their worst Injury, in as many hours as its severity."), _heal, _heal_task),
    "repair": Rule(Action("Repair one breach in full, in 6 hours.", words=SYSTEMS), _repair, _repair_task),
    "dock": Rule(Action("The same in dock, where it is 2 easier.", words=SYSTEMS), _repair, _repair_task),
}
# fmt: on


def _check(state: State, act: Act, action: Action) -> None:
    for name in (act.who, act.target) if action.at_someone else (act.who,):
        require(name in state.people and not is_unseen(state, name), f'Nobody in the scene is called "{name}".')
        require(state.people[name].status != "dead", f"{name} is dead.")
    require(state.people[act.who].status == "fit" or act.kind == "fatigue", f"{act.who} is Defeated, and cannot act.")
    require(not action.words or act.word in action.words, f"Choose {', '.join(action.words)}.")
    require(act.target != act.who or act.kind in ("guard", "heal"), "That is for someone else.")


def take_action(play: Play, act: Act) -> None:
    if not (rule := RULES.get(act.kind)):
        raise Refusal(f'There is no action called "{act.kind}".')
    _check(play.state, act, rule.action)
    if not rule.task:
        require(act.boost == Boost(), "That action has no roll to add to.")
        if rule.is_minor:
            _take_minor(play, act.who)
        rule.does(play, act)
        return
    fights.check_turn(play.state, act.who)
    roll = rule.task(play.state, act)
    # A player who is made to roll takes it step by step.
    waits = act.stepwise or (roll.leader.who != act.who and roll.leader.who in play.state.officers)
    bare = Act(act.kind, act.who, act.target, act.word, act.text)
    calls.start(play, replace(roll, act=bare, boost=act.boost, stepwise=waits, at_cost=act.at_cost))
