"""The three rewards that a mission brings, and taking one."""

from collections.abc import Iterator

from msgspec.structs import astuple, replace

from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.sheets import Module, Officer
from bridge.model.state import State
from bridge.model.text import listed
from bridge.model.voyage import Almanac, Reward
from bridge.rules.play import Play
from bridge.rules.roster import MOST_TALENTS, noted
from bridge.rules.talents.owners import with_talents
from bridge.rules.voyage import gains, modules

OFFERED = 3
# A module comes up this many times more rarely than anything else.
MODULE_RARITY = 3
_LOTS = 1_000_000


def learner(state: State, reward: Reward) -> Officer | None:
    posted = (each for each in state.officers.values() if each.station == reward.station and each.status != "dead")
    return next((each for each in posted if len(each.talents) < MOST_TALENTS), None) if reward.station else None


def as_module(reward: Reward) -> Module:
    return Module(*astuple(reward)[: len(Module.__struct_fields__)])


def held(state: State, almanac: Almanac) -> list[Reward]:
    """The rewards that are aboard. A Talent is lost with its officer, and may then be offered again."""
    sheet = state.own.sheet
    talents = (talent for each in state.officers.values() if each.status != "dead" for talent in each.talents)
    names = {each.name for things in (sheet.modules, sheet.stores, sheet.weapons, talents) for each in things}
    return [each for each in almanac.rewards if (each.weapon or each).name in names]


def _can_use(state: State, reward: Reward) -> bool:
    needs = {need for talent in reward.talents for clause in talent.clauses for need in clause.needs}
    arms = {"torpedo" if weapon.mount == "torpedo" else "beam" for weapon in state.own.sheet.weapons}
    return needs & {"torpedo", "beam"} <= arms and (not reward.station or learner(state, reward) is not None)


def available(state: State, almanac: Almanac) -> list[Reward]:
    """The rewards that an offer can be drawn from."""
    aboard = held(state, almanac)
    return [each for each in almanac.rewards if each not in aboard and _can_use(state, each)]


def _drawn(play: Play) -> Iterator[Reward]:
    """Each is of a different family, and the first of a family that is aboard already, so that a build can grow."""
    state, almanac = play.state, play.almanac
    aboard, left = held(state, almanac), available(state, almanac)

    def lot(reward: Reward) -> int:
        [face] = play.draw("reward", state.mission, reward.name)(1, _LOTS)
        return face * MODULE_RARITY if reward.space else face

    left.sort(key=lot)
    begun, shown = {each.family for each in aboard}, set[str]()
    while left and len(shown) < OFFERED:
        reward = next((each for each in left if each.family in begun and not shown), left[0])
        shown.add(reward.family)
        left = [each for each in left if each.family != reward.family]
        yield reward


def make_offer(play: Play) -> None:
    """It takes the place of one that was never picked from."""
    house = play.state.house
    if house.is_on(house.rewards) and (offer := tuple(_drawn(play))):
        names = listed([each.name for each in offer])
        play.emit(ev.OfferChanged(offer, f"Pick one reward from {names}."))


def give(play: Play, reward: Reward) -> None:
    state, sheet = play.state, play.state.own.sheet
    if reward.weapon:
        weapons = (*(each for each in sheet.weapons if each.name != reward.weapon.name), reward.weapon)
        modules.revise(play, replace(sheet, weapons=weapons), f"The ship gains {reward.name}.")
    elif not reward.station:
        modules.grant(play, as_module(reward))
    elif officer := learner(state, reward):
        talents = {each.name: each for each in (*officer.talents, *reward.talents)}
        officer = noted(
            state, with_talents(play.rules.sheets, officer, tuple(talents.values())), f"Learned {reward.name}"
        )
        play.emit(ev.OfficerRevised(officer, f"{officer.name} learns {reward.name}. {gains.wording(reward)}"))
    else:
        raise Refusal(f"{reward.name} is for the officer at {reward.station.title()}: assign one with room for it.")


def pick(play: Play, number: int) -> None:
    offer = play.state.offer
    if not offer:
        raise Refusal("No reward is on offer. One comes as a mission from the board ends.")
    if not 1 <= number <= len(offer):
        raise Refusal(f"Pick a reward from 1 to {len(offer)}.")
    play.emit(ev.OfferChanged(()))
    give(play, offer[number - 1])
