"""What a scar brings, what a committed tour keeps from its GM, and rewards after a forgiving tour's ending."""

import pytest
from msgspec.structs import replace

from bridge import content
from bridge.bus import Bus
from bridge.campaign import library
from bridge.model.commands import Boost
from bridge.model.errors import Refusal
from bridge.model.tour import Closing
from bridge.model.voyage import Consequence, Fate, Option, Trial
from bridge.readouts.voyage import option_chance
from bridge.rules.registry import rule_set
from bridge.ui.panels.sheets import particulars
from bridge.views import view_for
from tests.voyage.kit import Voyage


@pytest.mark.parametrize(("scar", "helps"), [("A habit of counting heads", True), ("A stubbed toe", False)])
def test_a_scar_with_a_talent_betters_the_odds(rules, scar, helps):
    game, option = Voyage(rules).quiet(), Option("Speak", Consequence(), trial=Trial("command"))

    def odds():
        return option_chance(view_for(game.state, "solo"), option, game.state.captain.name).odds.success

    before = odds()
    game.befall(to={"captain": Fate(scar=scar)})
    assert game.state.captain.history.scars == (scar,)
    assert (odds() > before) == helps


def test_every_stock_scar_has_a_cost():
    almanac = library.almanac("d10")
    options = [option for incident in almanac.incidents for option in incident.options]
    results = [*almanac.passages, *(result for option in options for result in option.results.values())]
    left = {fate.scar for result in results for fate in result.to.values() if fate.scar}
    assert left == {scar.name for scar in almanac.scars if scar.adjustment.difficulty > 0}


def test_a_scar_worsens_the_odds_and_cannot_be_left_out(rules):
    game, trial, scar = Voyage(rules).quiet(), Trial("diplomacy"), "A broken nose"

    def odds(*toggled):
        setup, _ = rule_set(rules).voyage.trial(game.state, game.state.captain, trial, Boost(toggled=toggled))
        return rule_set(rules).dice.odds(setup.check).success

    before = odds()
    game.befall(to={"captain": Fate(scar=scar)})
    assert odds(scar) == odds() < before
    roster = dict(particulars(view_for(game.state, "solo"), game.state.captain.name))
    assert "Diplomacy: Difficulty +1" in roster["Scars"] and scar not in roster.get("Talents", "")


def test_a_scar_cannot_be_switched_off():
    game = Voyage("2d20").quiet()
    game.befall(to={"captain": Fate(scar="A broken nose")})
    with pytest.raises(Refusal, match="is a scar"):
        game.do('talent captain "A broken nose" off')


def test_a_committed_tour_lets_no_talent_be_named_on_another_kind_of_roll(rules):
    game = Voyage(rules).quiet()
    game.befall(to={"captain": Fate(scar="A broken nose")})
    state = replace(game.state, tour=replace(game.state.tour, committed=True))
    with pytest.raises(Refusal, match="does not apply"):
        rule_set(rules).voyage.trial(state, state.captain, Trial("science"), Boost(toggled=("A broken nose",)))


@pytest.mark.parametrize("committed", [True, False])
def test_a_committed_tour_hides_from_the_gm_what_options_lead_to(tmp_path, committed):
    path = tmp_path / "tour.bridge"
    Bus.create(path, replace(content.opening("d10", "1"), committed=committed))
    with Bus.open(path) as bus:
        gm = bus.connect("gm")
        gm.run("mission 1")
        gm.run("turn 99")
        assert any(option.success != Consequence() for option in gm.view.incident.options) != committed
        assert any(entry.event.secret for entry in gm.history()) != committed


def test_a_forgiving_tour_offers_rewards_after_its_ending(rules):
    game = Voyage(rules).quiet()
    game.given(tour=replace(game.state.tour, closing=Closing("victory", {}, {})))
    game.given(career=replace(game.state.career, chapter=11))
    assert len(game.finished().do("mission end").state.offer) == 3
