"""A pool outside any order: the sum of ratings from sheets, and of bare dice."""

from bridge.model.commands import FreeRoll, Participant
from bridge.model.dice import Pool, Setup, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import CREW_SKILLS, Crew, Officer
from bridge.model.state import State
from bridge.rules.d10.dice import validate
from bridge.rules.d10.pools import officer_terms, refuse_buying, size, spirit
from bridge.rules.d10.sheets import officer_fields, rating, ship_fields
from bridge.rules.sheets import check_words, sheet_of


def _share(state: State, who: Participant) -> tuple[list[Term], int]:
    """The dice that one participant brings, and any successes."""
    terms: list[Term] = []
    shift = 0
    if not who.ratings and (who.who or not who.numbers):
        whose = f" for {who.who}" if who.who else ""
        raise Refusal(f"A pool needs a stat or a number of dice{whose}, such as: roll captain command, or roll 7d")
    if who.who:
        sheet = sheet_of(state, who)
        if isinstance(sheet, Crew):
            check_words(who, CREW_SKILLS)
            mood, shift = spirit(state, sheet)
            terms = [(f"crew {word.title()}", sheet.skills.get(word, 0)) for word in who.ratings] + mood
        elif isinstance(sheet, Officer):
            check_words(who, officer_fields)
            terms = officer_terms(sheet, who.ratings[0]) + [
                (word.title(), rating(sheet, word)) for word in who.ratings[1:]
            ]
        else:
            check_words(who, ship_fields)
            terms = [(f"ship {word.title()}", rating(sheet, word)) for word in who.ratings]
    return terms + [("", dice) for dice in who.numbers] + [(who.speciality or "subskill", 1)] * who.focus, shift


def free_roll(state: State, call: FreeRoll) -> tuple[Setup, Cost]:
    refuse_buying(call.boost)
    if call.at_cost or call.complication_range != 1:
        raise Refusal("d10 has no Complications, so it has neither success at a cost nor a complication range.")
    shares = [_share(state, who) for who in (call.leader, *call.helpers)]
    terms = list(shares[0][0])
    for helper, (share, _) in zip(call.helpers, shares[1:], strict=True):
        terms += [
            (f"{helper.who} {label}".strip() if helper.who in state.people else label, dice) for label, dice in share
        ]
    # An opposed roll has no target to move, so harder takes a die.
    adjusted = call.boost.adjustment.free_dice - call.boost.adjustment.difficulty * bool(call.against)
    terms += [("adjusted", adjusted)] * bool(adjusted)
    against = None
    defence: list[Term] = []
    if call.against:
        defence, shift = _share(state, call.against)
        against = validate(Pool(size(defence), shift=shift, success_from=state.house.success_from))
    target = max(0, call.leader.difficulty + call.boost.adjustment.difficulty)
    pool = Pool(size(terms), target, sum(shift for _, shift in shares), against, state.house.success_from)
    return Setup(validate(pool), tuple(terms), defence=tuple(defence)), Cost()
