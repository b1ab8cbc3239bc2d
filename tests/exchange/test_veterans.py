"""Whatever `sheet` writes reads back, after any length of campaign."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from bridge import content, importers, resolver
from bridge.campaign import tours
from bridge.cli.exchange import stat_blocks_of
from bridge.importers import toml_sheets
from bridge.model.seats import GM, SOLO
from bridge.model.talents import Talent
from bridge.publishing.markup import FORMATS
from bridge.views import view_for
from tests.support import Game

# What a stat block says of the moment, which no import takes.
PASSING = ("Condition", "Station")


def sheets_of(state):
    return state.own.sheet, state.own.crew, list(state.officers.values())


def imported(text, rules):
    """An empty campaign, once it has taken the text."""
    state = replace(Game(rules).state, officers={})
    plan = importers.plan([importers.Source(Path("sheet"), text.encode())], state, replace=True, own=True)
    assert not plan.questions
    return resolver.decide(state, plan.command, GM).state


def check_reads_back(state):
    written = toml_sheets.write(state.rules, *sheets_of(state))
    copy = imported(written, state.rules)
    assert toml_sheets.write(state.rules, *sheets_of(copy)) == written
    assert replace(copy.own.sheet, used={}) == replace(state.own.sheet, used={})
    assert [each.history for each in copy.officers.values()] == [each.history for each in state.officers.values()]

    def facts(state):
        lines = stat_blocks_of(state, "text", *sheets_of(state)).splitlines()
        return [line for line in lines if not line.removeprefix("- ").startswith(PASSING)]

    for markup in FORMATS:
        assert facts(imported(stat_blocks_of(state, markup, *sheets_of(state)), state.rules)) == facts(state)


@pytest.mark.parametrize("seed", ["1", "2"])
def test_a_whole_tour_s_sheets_read_back(rules, seed):
    tour, chapters = tours.Playthrough(tours.opened(content.opening(rules, ""), seed)), set()
    while not tour.state.tour.closing:
        tour.send(tours.best_play(view_for(tour.state, SOLO)), SOLO)
        if tour.state.fighting:
            tour.fight()
        if tour.state.career.chapter % 4 == 0 and tour.state.career.chapter not in chapters:
            chapters.add(tour.state.career.chapter)
            check_reads_back(tour.state)
    check_reads_back(tour.state)


def test_odd_names_and_a_quest_s_own_fittings_read_back(shell, state):
    shell.out("new", "c", "--rules", "d10", "--seed", 1)
    orders = ["fit Lab: +2 Science", "fit Coils: +1 phaser, custom", "set ship phaser-banks-plus 1"]
    names = ["Smith, John", "van Dyke, Mary Ann", "Major Tom", "Home (away)", "Seven: 9"]
    shell.out("do", "c", *orders, *(f'recruit "{name}"' for name in names))
    check_reads_back(state())


ODD = Talent("Cool Head (mostly)", situation='when "*[/plain]" | 5% \\ é', using=("conn",), effects={"successes": 1})


def with_home_made_talents():
    game = Game("2d20").do('talent ada "Luck" on parley rerolls 1', "talent ada Tough", 'talent hob "Luck" free 1')
    return game.do('talent ship "Trim" on fire free 1').given_officer("Tam", talents=(ODD,)).state


@pytest.mark.parametrize("markup", FORMATS)
def test_home_made_talents_work_in_a_new_campaign(markup):
    state = with_home_made_talents()
    text = stat_blocks_of(state, markup, *sheets_of(state))
    copy = imported(text, "2d20")
    assert copy.own.sheet.talents == state.own.sheet.talents
    assert [each.talents for each in copy.officers.values()] == [each.talents for each in state.officers.values()]
    assert "Tough (Talent rules)" not in text


@pytest.mark.parametrize("spoilt", ['"rerolls":', '"rerolls":1},"effects":{"fly":1'])
def test_a_talents_spoilt_rules_are_reported_and_it_is_kept_as_text(spoilt):
    state = with_home_made_talents()
    text = stat_blocks_of(state, "text", None, None, [state.officers["Ada"]]).replace('"rerolls":1', spoilt)
    plan = importers.plan([importers.Source(Path("sheet"), text.encode())], replace(state, officers={}))
    assert plan.command.officers[0].talents[0] == Talent("Luck")
    assert any("skipped: the Talent's rules on line" in line for line in plan.report)
