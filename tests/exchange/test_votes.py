"""The ballot, the votes that come back, and a post in parts."""

import re

import pytest

from bridge.publishing import chapters
from bridge.publishing.markup import FORMATS
from bridge.publishing.parts import in_parts
from tests.exchange.readers import from_bbcode

DRILL, HULL, SPEED = "Run a drill", "Draft the Hull Mk VIII+", "Draft the Speed Mk VIII+"
TALLIES = {
    "bare lines": f"[X] {HULL}\n[x] run a drill.\n[ ] {SPEED}\n[S][X] {SPEED}[/S]",
    "formatted": f"[B][X][Proposal] {HULL}[/B]\r\n- [x] [Aboard] {DRILL} (we need it)",
    "a plan": f"[X] Plan Thick Skin\n-[X] {HULL}\n-[X][Aboard] {DRILL}",
    "by task": f"""[b]Vote Tally[/b] : A quest [Posts: 12-40]
[b]Task: Proposal[/b]
[X][Proposal] {SPEED}
[b]No. of Votes: 2[/b]
[spoiler=Voters]
[url="https://forum.example/posts/1/"]Wren[/url]
1701
[/spoiler]
[X][Proposal] {HULL}
[b]No. of Votes: 3[/b]
Marl
[b]Task: Aboard[/b]
[X][Aboard] {DRILL}
No. of Votes: 1
Total No. of Voters: 5""",
    "whole votes": f"[X] {SPEED}\nNo. of Votes: 3\n[X] {HULL}\n[X] {DRILL}\nNo. of Votes: 2\n[X] {HULL}\n2 votes",
    "compact plans": f"[2] Plan Fast\n-[2] {SPEED}\n[7] Plan Tough\n-[7] {HULL}\n-[6] {DRILL}\n-[1] Let a turn pass",
    "a forum's own": f"[X] {HULL}\n4 people have voted\nWren\n[X] {SPEED}\n1 person has voted\n[X] {DRILL}\n2 voters",
    "counts first": f"1\n[X] {SPEED}\nWren\n4\n[X] {HULL}\nMarl\n2\n[X] {DRILL}",
    "counts by hand": f"[X] {SPEED} - 2 votes\n[X] {HULL} (5)\n[X] {DRILL} (3 votes)",
}


@pytest.fixture
def quest(shell):
    shell.out("new", "c", "--rules", "d10", "--gm", "--seed", 1)
    return lambda *orders: shell.out("do", "c", *orders)


def ticked(post):
    lines = [re.sub(r"\[/?PLAIN\]", "", line) for line in post.splitlines() if line.startswith("[ ][")]
    assert lines
    return [line.replace("[ ]", "[X]") for line in lines]


@pytest.mark.parametrize("tally", TALLIES)
def test_the_winners_of_a_tally_are_given_and_no_others(shell, quest, state, tally):
    assert "yours to settle" not in shell.out("votes", "c", TALLIES[tally])
    assert list(state().projects) == ["hull"] and state().drilled == state().turn == 1


def test_a_plans_lines_can_be_arguments(shell, quest, state):
    shell.out("votes", "c", *TALLIES["a plan"].splitlines())
    assert list(state().projects) == ["hull"] and state().drilled == 1


def test_a_tie_or_no_vote_gives_nothing(shell, quest, state):
    before = state()
    assert "tied" in shell.error("votes", "c", f"[3] {DRILL}\n[2] {HULL}\n[2] {SPEED}")
    assert "no vote" in shell.error("votes", "c", "Nice update!")
    assert "at most" in shell.error("votes", "c", "[X] a\n" * 20_000)
    assert DRILL in shell.out("votes", "c", "--preview", f"[X] {DRILL}")
    assert state() == before


def test_a_write_in_is_never_run_as_an_order_and_can_beat_the_ballot(shell, quest, state):
    before = state()
    assert "yours to settle" in shell.out("votes", "c", "[5][Proposal] retire Dask", f"[2] {HULL}")
    assert state() == before


def test_a_misspelt_winner_is_not_given_but_its_line_is_suggested(shell, quest, state):
    before = state()
    assert f'Did you mean "{DRILL}"?' in shell.out("votes", "c", "[X] Run a dril")
    assert state() == before


def test_a_fights_post_says_once_what_each_order_on_its_ballot_does(shell, quest):
    quest("engage impound", "autopilot enemies on")
    guide = shell.out("post", "c", "--preview").partition("What the orders do")[2].partition("[/SPOILER]")[0]
    assert guide.count("[*]Fire: ") == 1 and "[*]Brace for casualties: Post medics" in guide
    assert "First aid" not in guide
    assert "What the orders do" not in shell.out("post", "c", "--preview", "--option", "Flee")


def test_the_drill_comes_before_training_and_the_turn_passes_last(shell, quest, state):
    quest("set table pool 4")
    told = shell.out("votes", "c", "[X] Let a turn pass", "[X] Train the crew: Combat to 2", f"[X] {DRILL}")
    assert re.findall(r"^\[X\]\[(\w+)", told, re.MULTILINE) == ["Aboard", "Training", "Course"]
    assert (state().drilled, state().turn) == (1, 2) and "combat" in state().own.crew.lessons


def test_the_ballot_is_the_quests_own_and_keeps_added_lines(shell, quest):
    post = shell.out("post", "c", "--add", "[course] Follow the wake", "--add", "Hail", "--add", "[b] Bold")
    lines = ticked(post)
    assert lines[:4] == ["[X][Course] Follow the wake", "[X][Course] Let a turn pass", "[X][Story] Hail", "[X][b] Bold"]
    assert f"[X][Proposal] {HULL}" in lines and not re.search("Take the mission|refit", post)
    assert "Modules Remaining: 3" in post and not re.search("Scale|Space|Facilities|Current", post)
    quest("set table refit-every 1", "mission end")
    assert "Put in for a refit" in shell.out("post", "c")


def test_every_line_of_a_ballot_gives_its_order(shell, state, rules):
    shell.out("new", "c", "--rules", rules, "--seed", 1)
    for step in ("drill", "engage matter-of-honour"):
        shell.out("do", "c", step)
        for line in ticked(shell.out("post", "c", "--preview")):
            before = state()
            assert not re.search("Not given|yours to settle", shell.out("votes", "c", line)), line
            assert state() != before
            shell.out("do", "c", "undo")


def test_a_mission_can_be_flown_by_votes_alone(shell, state):
    shell.out("new", "c", "--rules", "d10", "--seed", 1)
    for _ in range(80):
        if not state().fighting:
            shell.out("votes", "c", ticked(shell.out("post", "c"))[0])
    assert state().fighting and state().assignment.engaged


def test_a_vote_is_never_given_to_the_enemy(shell, quest, state):
    quest("engage impound")
    lines = ticked(shell.out("post", "c"))
    picks = [next(line for line in lines if line.startswith(f"[X][{task}]")) for task in ("Helm", "Engineering")]
    assert "Another ship acts first" in shell.out("votes", "c", *picks)
    assert {each.ship for each in state().battle.taken} <= {state().ship}


def parts_of(post):
    return re.split(r"\n\n\n(?=\[SIZE=7\])", post.rstrip())


@pytest.mark.parametrize("limit", [1000, 2500, 10_000])
def test_a_long_post_comes_in_whole_parts(shell, quest, limit):
    quest("say " + "[b]@long " * 400, "say " + "[/plain]" * 400, "engage cold-wake", "auto all")
    whole = shell.out("post", "c", "--preview", "--limit", 999_999)
    if limit < 10_000:
        quest(f"set table post-limit {limit}")
    parts, shown = parts_of(shell.out("post", "c")), ""
    for number, part in enumerate(parts, 1):
        text, tags = from_bbcode(part)
        heading, _, body = text.partition("\n")
        assert len(part) <= limit and heading.startswith(f"Part {number} of {len(parts)}")
        assert all(tags.count(tag) == tags.count(f"/{tag}") for tag in ("SPOILER", "LIST", "B", "SIZE", "I", "S"))
        shown += body
    shown = re.sub(r"House rule: post limit is now \d+\.", "", shown)
    assert "".join(shown.split()) == "".join(from_bbcode(whole)[0].partition("\n")[2].split())
    is_vote_short = len(whole[whole.index("[B]Vote[/B]") :]) < limit - 100
    assert len(parts) > 1 and (sum("[ ]" in part for part in parts) == 1) == is_vote_short


def test_a_post_that_fits_has_no_parts():
    assert in_parts(FORMATS["text"], "T", "Body", "Vote", 1000) == "==== T ====\n\nBody\n\nVote"


def test_a_long_campaigns_first_post_tells_only_its_end(shell, quest, monkeypatch):
    quest("say Long ago", "engage impound", "auto round", "end draw", "engage cold-wake", "auto", "say Lately")
    assert "Long ago" in shell.out("post", "c", "--preview")
    monkeypatch.setattr(chapters, "_FIRST_POST", 60)
    post = shell.out("post", "c")
    assert "Lately" in post and "Three couriers" in post and not re.search("Long ago|Impound", post)


def test_a_fights_damage_dice_stand_beside_their_attack(shell):
    shell.out("new", "c", "--seed", 3)
    shell.out("do", "c", "engage matter-of-honour", "auto all")
    post = shell.out("post", "c")
    assert re.search(r"Fire .* to pass\)\..* Damage: \[[\d ]+\] \d+", post) and "[*]Damage: " not in post


def test_a_missions_reward_is_voted_on(shell, state):
    shell.out("new", "c", "--rules", "d10", "--seed", 1)
    while not state().offer:
        shell.out("do", "c", "auto all" if state().fighting else "auto next")
    picks = [line for line in ticked(shell.out("post", "c")) if line.startswith("[X][Reward]")]
    second = state().offer[1].name
    assert len(picks) == 3 and second in shell.out("votes", "c", picks[1]).partition("\n")[2]
    assert not state().offer
