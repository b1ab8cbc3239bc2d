import re

import pytest
from msgspec.structs import replace

from bridge.bus import Bus
from bridge.publishing.stat_blocks import vessel_block
from bridge.rules.encounter.turns import crew_is_due
from bridge.system.folders import campaign_path
from tests.exchange.readers import from_bbcode
from tests.exchange.samples import SHIP_BLOCK, block
from tests.exchange.test_log import NOTE


def ballot(post):
    return re.findall(r"^\[ \](?:\[.*?\])? (.*)", from_bbcode(post)[0], re.MULTILINE)


def test_a_post_tells_all_since_the_last(shell):
    shell.out("new", "c", "--rules", "d10", "--seed", 1)
    shell.out("do", "c", "say Old news")
    first = shell.out("post", "c")
    shell.out("do", "c", f"say {NOTE}", "secret The cook is a spy", "roll 3d target 2 faces 10,6,4 for Docking")
    shell.out("do", "c", "roll 2d faces 1,4 for Slip", "undo", "set captain tactics 6", "recruit Newt")
    shell.out("do", "c", "set table pool 1", "train captain science")
    post = shell.out("post", "c")
    shown, tags = from_bbcode(post)
    assert "Old news" in first and "Old news" not in post and "spy" not in post
    assert NOTE in shown and tags.count("SPOILER") == tags.count("/SPOILER") == 3
    rolls = post[post.index('[SPOILER="Rolls"]') :].partition("[/SPOILER]\n")[0]
    assert "[10 6 4] 3 successes of 2 needed: pass, 1 bonus effect" in rolls
    assert re.search(r"Docking: 3d, target 2 .*\d+% to pass", rolls)
    assert re.search(r"\[S\].*#\d \[1 4\].*\[/S\] \(undone", rolls) and "Slip" not in post
    assert re.search(r"\[B\]Tactics: 6d\[/B\] \(was \dd\)", post) and post.count("(was ") == 1
    assert "Newt (new)" in post and re.search(r"Science to \d: 1/\d+ paid", post)
    following = shell.out("post", "c", "--preview")
    assert "has not moved" in following and "(was " not in following


def test_a_post_can_be_previewed_and_printed_again(shell):
    shell.out("new", "c", "--seed", 1)
    assert "No post" in shell.error("post", "c", "--again")
    shell.out("do", "c", "say Hello")
    with Bus.open(campaign_path("c")):
        preview = shell.out("post", "c", "--preview", "--option", "Run", "--option", "[b]Hide")
        shell.error("post", "c")
    assert shell.out("post", "c", "--option", "Run", "--option", "[b]Hide") == preview
    assert ballot(preview) == ["Run", "[b]Hide"]
    shell.out("do", "c", "set captain reason 12", "undo")
    assert shell.out("post", "c", "--again") == preview
    assert "Hello" not in shell.out("post", "c")


def test_the_ballot_follows_what_is_legal(shell, rules):
    shell.out("new", "c", "--rules", rules, "--seed", 1)
    in_port = ballot(shell.out("post", "c"))
    assert "Run a drill" in in_port and in_port[0].startswith("Take the mission")
    shell.out("do", "c", "drill")
    assert "Run a drill" not in ballot(shell.out("post", "c"))
    shell.out("do", "c", "engage matter-of-honour")
    assert any(re.fullmatch(r"Fire .* at .*\((about )?[<>]?\d+%.*\)", line) for line in ballot(shell.out("post", "c")))
    shell.out("do", "c", "auto all")
    assert '[SPOILER="Blow by blow"]' in shell.out("post", "c")


def test_a_post_is_the_same_whatever_the_gm_has_hidden(shell):
    for name, orders in (("plain", ["say Hello"]), ("sly", ["secret A trap", "say Hello"])):
        shell.out("new", name, "--seed", 1)
        shell.out("do", name, *orders)
    assert shell.out("post", "plain") == shell.out("post", "sly")


def test_the_ballot_offers_a_waiting_decision_and_each_step_of_a_mission(shell, state):
    shell.out("new", "c", "--seed", 1)
    shell.out("do", "c", "mission 1")
    seen = []
    while state().assignment.left or state().incident:
        seen += ballot(shell.out("post", "c"))
        shell.out("do", "c", "auto next" if state().incident else "turn")
    assert any(line.startswith("Hold course") for line in seen)
    assert ballot(shell.out("post", "c"))[0].startswith("Go in")
    assert "answer roll" in shell.out("do", "c", "call captain reason science")
    assert ballot(shell.out("post", "c"))[0].startswith("Roll")


def test_a_whole_post_imports_with_no_upgrade_counted_twice(shell, saved, rules):
    shell.out("new", "c", "--rules", rules, "--seed", 3)
    shell.out("do", "c", "engage cold-wake", "auto all", "set ship sensors-plus 1")
    before = shell.out("sheet", "c", "ship", "crew", "--format", "text")
    shell.out("import", "c", saved(shell.out("post", "c")), "--replace")
    assert shell.out("sheet", "c", "ship", "crew", "--format", "text") == before


def test_the_ballot_is_the_crew_s_whoever_acts_next(shell, state, rules):
    shell.out("new", "c", "--rules", rules, "--seed", 6)
    shell.out("do", "c", "set table referee gm", "engage impound")
    turns = set()
    while state().fighting and state().battle.round < 3:
        post, due = shell.out("post", "c", "--preview"), crew_is_due(state())
        assert len(ballot(post)) > 1 and "Distraint:" not in post.partition("Vote")[2]
        assert ("Another ship acts first" in post) != due
        turns.add(due)
        shell.out("do", "c", "auto")
    assert turns == {True, False}


def test_a_first_post_has_no_setup_and_a_new_ship_no_past(shell, saved):
    shell.out("new", "c", "--rules", "d10", "--empty")
    shell.out("import", "c", saved(SHIP_BLOCK + block()), "--own")
    shell.out("do", "c", "set table mission 3", "say We begin", "set table turn 9")
    first = shell.out("post", "c")
    assert first.partition("[SPOILER")[0].split("\n\n")[1:] == ["GM: We begin", ""]
    assert not re.search(r"\(was |\(new|Armament", first)
    shell.out("new", "blank", "--rules", "d10", "--empty")
    shell.out("import", "c", saved(shell.out("sheet", "blank", "ship"), "blank.toml"), "--own")
    second = shell.out("post", "c")
    assert "Unnamed vessel (new)" in second and "(was " not in second
    shell.out("import", "c", saved(SHIP_BLOCK.replace("Tin Heron", "Unnamed vessel")), "--replace")
    assert "Armament" not in shell.out("post", "c")


@pytest.mark.parametrize("markup", ["bbcode", "markdown", "text"])
def test_only_a_fight_is_folded_and_nothing_outside_it_is_told_twice(shell, markup):
    shell.out("new", "c", "--rules", "d10", "--seed", 6)
    shell.out("do", "c", "say Before", "roll 4d for Calm the envoy", "engage impound", "auto all", "say Afterwards")
    post = shell.out("post", "c", "--format", markup)
    assert ("Blow by blow" in post) == (markup == "bbcode")
    assert post.count("GM: Before") == post.count("GM: Afterwards") == post.count("Calm the envoy: GM") == 1
    assert len(re.findall("Victory|Defeat|Draw", post)) == 1
    assert "Calm the envoy: " in post.partition("[SPOILER")[0]


def test_an_undo_is_told_only_if_readers_saw_what_it_takes_back(shell):
    shell.out("new", "c", "--rules", "d10", "--seed", 1)
    shell.out("do", "c", "turn")
    shell.out("post", "c")
    shell.out("do", "c", "turn", "undo", "set captain tactics 6", "undo", "redo", "undo", "undo")
    post = shell.out("post", "c")
    assert post.count("Undo: ") == 1 and "Undo: " in post.partition("[SPOILER")[0]
    assert not re.search("Redo|Edit|Rolls|has not moved", post)


def test_a_drill_gives_its_mean_and_breaches_are_a_list(shell, state):
    shell.out("new", "c", "--rules", "d10", "--seed", 1)
    shell.out("do", "c", "drill")
    post = shell.out("post", "c")
    assert re.search(r"\d\.\d successes on average", post) and not re.search("to pass|target 0", post)
    damaged = replace(state().own, breaches={"structure": 3, "engines": 1})
    assert vessel_block(state(), damaged).facts["Breaches"] == "3 to Structure, 1 to Engines"
