"""What the voters can choose next, drawn from what is legal now."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge import readouts, resolver
from bridge.model import commands as cmd
from bridge.model.offers import Offer, Prompt
from bridge.model.seats import GM
from bridge.model.sheets import STATIONS
from bridge.model.state import View
from bridge.model.text import counted, percent
from bridge.model.zones import distance
from bridge.readouts import voyage
from bridge.rules.encounter.turns import crew_is_due, waiting

_MOST_TRAINING = 6

# Options under each heading.
BallotPaper = dict[str, list[str]]


def _option(text: str, *notes: str) -> str:
    return f"{text} ({'; '.join(filter(None, notes))})" if any(notes) else text


def _chance(chance: voyage.Chance | None) -> str:
    return f"{chance.who}, {percent(chance.odds.success)}" if chance else ""


def _is_worth_a_line(view: View, offer: Offer) -> bool:
    """A ballot has no room for minor actions, every zone on the map or each strength of jamming."""
    order = offer.order
    if offer.barred or readouts.kinds(view)[order.kind].takes != "turn":
        return False
    return order.amount <= 1 and (order.zone is None or distance(order.zone, view.own.zone) == 1)


def others_act_first(view: View) -> bool:
    return view.fighting and not crew_is_due(view)


def _on_the_crews_turn(view: View) -> View:
    """The fight as it stands, but with the crew to act: in this round, or else in the next."""
    battle = replace(view.battle, side="crew", undecided=(), extra=None)
    if not waiting(view):
        battle = replace(battle, acted=(), minors=(), hurried=())
    return replace(view, encounter=battle, pending=None)


def _in_a_fight(view: View) -> BallotPaper:
    ballot: BallotPaper = {station.capitalize(): [] for station in (*STATIONS, "any station")}
    for offer in resolver.legal_orders(view):
        if offer.ship == view.ship and _is_worth_a_line(view, offer):
            odds = resolver.odds(view, offer)
            chance = f"{'about ' if offer.estimated else ''}{percent(odds.success)}" if odds else ""
            title = readouts.order_title(view, offer.ship, offer.order)
            heading = (readouts.kinds(view)[offer.order.kind].station or "any station").capitalize()
            ballot[heading].append(_option(title, chance, readouts.cost_text(view, offer.cost)))
    return ballot


def _training(view: View) -> Iterator[str]:
    """Dice part paid come first, and then the cheapest next die of each pupil."""
    open_steps = ([step for step in voyage.steps(view, who) if not step.barred] for who in ("crew", *view.officers))
    picks = [min(steps, key=lambda step: (not step.paid, step.price)) for steps in open_steps if steps]
    for step in sorted(picks, key=lambda step: not step.paid)[:_MOST_TRAINING] if view.training_pool else ():
        who, owed = "the crew" if step.who == "crew" else step.who, step.price - step.paid
        yield _option(f"Train {who}: {step.skill.title()} to {step.level + 1}", counted(owed, "success", "successes"))


def _between_fights(view: View) -> BallotPaper:
    def allowed(command: cmd.Command) -> bool:
        return not resolver.refusal(view, command, GM)

    course = [
        _option(f"Take the mission {mission.title}", f"{mission.place}, {mission.distance} light years")
        for number, mission in enumerate(view.board, 1)
        if allowed(cmd.AcceptMission(number))
    ]
    if (under_way := view.assignment) and under_way.left > 0:
        other = "max-cruise" if under_way.pace == "cruise" else "cruise"
        course += [f"Hold course for {under_way.mission.place}", f"Change to {other.replace('max-', 'maximum ')}"]
    else:
        course += [f"Go in: {under_way.mission.title}"] if under_way and not under_way.engaged else []
        course += ["Let a turn pass"] if allowed(cmd.PassTime()) else []
    if under_way and allowed(cmd.EndMission()):
        course.append("End the mission" if under_way.result else "Abandon the mission")
    upkeep = {"Run a drill": cmd.Drill(), "Repair the ship": cmd.Overhaul(), "Restock torpedoes": cmd.Restock()}
    for item in view.projects:
        upkeep[f"Submit the {item.title()} project"] = cmd.AdvanceProject(item, "submit")
        upkeep[f"Install the {item.title()} project"] = cmd.AdvanceProject(item, "install")
    upkeep["Put in for a refit"] = cmd.Refit()
    aboard = [text for text, command in upkeep.items() if allowed(command)]
    return {"Course": course, "Aboard": aboard, "Training": list(_training(view))}


def _answers(asked: Prompt) -> list[str]:
    choices = [choice for choice in asked.choices if not choice.barred]
    return [_option(each.label, "" if each.chance is None else percent(each.chance), each.cost) for each in choices]


def ballot(view: View) -> BallotPaper:
    if others_act_first(view):
        view = _on_the_crews_turn(view)
    if prompts := resolver.prompts_for(view, GM):
        found = {f"{asked.owner}: {asked.title}": _answers(asked) for asked in prompts}
    elif view.fighting:
        found = _in_a_fight(view)
    elif incident := view.incident:
        options = [option for option in incident.options if not voyage.option_barred(view, option)]
        found = {incident.title: [_option(each.text, _chance(voyage.option_chance(view, each))) for each in options]}
    else:
        found = _between_fights(view)
    return {heading: options for heading, options in found.items() if options}
