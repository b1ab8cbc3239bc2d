"""Whatever is played, the log, the prompts and the sheets use only that game's own words."""

from bridge import content, language, resolver
from bridge.campaign import library
from bridge.language.verbs import verbs
from bridge.model.errors import Refusal
from bridge.model.seats import COMPUTER, GM, SOLO
from bridge.model.state import State
from bridge.pilots import next_command
from bridge.pilots.voyage import advise
from bridge.publishing import stat_blocks
from bridge.story import tell
from bridge.views import view_for
from tests.support.walk import Table
from tests.support.words import foreign_words

REPORTS = ("status", "orders all", "sheet ship", "sheet crew", "sheet captain", "training", "training captain",
           "training crew", "modules", "projects", "board", "house", "wings")  # fmt: skip


def opened(rules):
    return resolver.decide(State(), content.opening(rules, "words"), GM, library.almanac).state


def read(state, lines):
    view = view_for(state, GM)
    return [language.parse(line, view, GM, library) for line in lines]


def told(events, state):
    return [f"{line.text} {line.detail}" for event in events if (line := tell(event, state))]


def asked(state):
    prompts = resolver.prompts_for(view_for(state, GM), GM)
    choices = [
        f"{choice.label} {choice.cost} {choice.detail} {choice.barred}" for each in prompts for choice in each.choices
    ]
    return [*choices, *(f"{each.title} {each.text}" for each in prompts)]


def step(state, command, seat, texts):
    decision = resolver.decide(state, command, seat, library.almanac)
    texts += told(decision.events, decision.state)
    return decision.state


def fight(state, texts):
    rounds = set()
    while state.fighting:
        if state.battle.round not in rounds:
            rounds.add(state.battle.round)
            texts += read(state, ("status", "orders all"))
        state = step(state, next_command(state), COMPUTER, texts)
        texts.append(state.battle.coach)
    return state


def test_every_encounter(rules):
    start, texts = opened(rules), []
    for scenario in content.scenarios():
        fight(step(start, content.engagement(scenario.name, rules), GM, texts), texts)
    assert len(texts) > 1000
    assert foreign_words(rules, texts) == {}


def test_a_tour(rules):
    state, texts = opened(rules), []
    while state.mission < 7:
        advice = advise(view_for(state, SOLO), library.almanac(rules), True)
        texts += [advice.title, advice.reason, *(read(state, REPORTS) if state.incident or advice.scenario else ())]
        state = fight(step(state, advice.command or library.engagement(advice.scenario, rules), SOLO, texts), texts)
    view = view_for(state, GM)
    blocks = [stat_blocks.vessel_block(view, view.own), stat_blocks.crew_block(view, view.own.crew)]
    blocks += [stat_blocks.officer_block(view, officer) for officer in view.officers.values()]
    texts += [f"{label}: {fact}" for block in blocks for label, fact in block.facts.items()]
    assert foreign_words(rules, texts) == {}


def test_a_gms_table(rules):
    table, texts = Table(rules, "words"), []
    for _ in range(400):
        try:
            table.step()
        except Refusal:
            continue
        texts += [*told(table.events, table.state), *asked(table.state)]
    assert len(texts) > 400
    assert foreign_words(rules, texts) == {}


def test_help_and_stock_content(rules):
    state, almanac = opened(rules), library.almanac(rules)
    texts = read(state, ("help", *(f"help {verb}" for verb in verbs(rules))))
    texts += [module.text for module in almanac.modules]
    texts += [each.text for incident in almanac.incidents for each in (incident, *incident.options)]
    assert foreign_words(rules, texts) == {}
