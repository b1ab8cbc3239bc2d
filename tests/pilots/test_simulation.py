import pytest
from msgspec.structs import replace

from bridge import content
from bridge.model.errors import Refusal
from bridge.pilots.simulation import simulate


def test_a_seed_gives_one_result_whatever_the_core_count(bench):
    start, engage = bench.campaign(), content.engagement("flare-season", bench.rules)
    done = []
    alone = simulate(start, engage, 20, seed=7, cores=1)
    assert simulate(start, engage, 20, seed=7, cores=2, progress=done.append) == alone
    assert simulate(start, engage, 20, seed=8, cores=1) != alone
    assert done == list(range(1, 21))
    assert sum(alone.endings.values()) == sum(alone.rounds.values()) == 20
    assert alone.wins == alone.endings["goal-met"]


def test_thought_beats_chance(bench):
    start, engage = bench.campaign(), content.engagement("matter-of-honour", bench.rules)
    assert simulate(start, engage, 15, "best").wins >= simulate(start, engage, 15, "random").wins + 3


def test_nobody_wins_the_no_win_test(bench):
    assert simulate(bench.campaign(), content.engagement("long-night", bench.rules), 10).wins == 0


def test_a_gms_campaign_is_simulated_as_the_computer_would_referee_it(bench):
    start, engage = bench.campaign(), content.engagement("cold-wake", bench.rules)
    refereed = replace(start, house=replace(start.house, referee="gm"))
    assert simulate(refereed, engage, 3) == simulate(start, engage, 3)


@pytest.mark.parametrize(("runs", "pilot", "said"), [(0, "best", "at least one run"), (20, "ace", "choose from best")])
def test_bad_arguments_are_refused(bench, runs, pilot, said):
    with pytest.raises(Refusal, match=said):
        simulate(bench.campaign(), content.engagement("cold-wake", bench.rules), runs, pilot)
