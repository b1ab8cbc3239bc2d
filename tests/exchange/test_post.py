import re

from bridge.bus import Bus
from bridge.folders import campaign_path
from tests.exchange.readers import from_bbcode
from tests.exchange.test_log import NOTE


def ballot(post):
    return re.findall(r"^\[ \] (.*)", from_bbcode(post)[0], re.MULTILINE)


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
    assert re.search(r"Pool: .*3d.*\n.*\n.*Odds: \d+% to pass", rolls)
    assert re.search(r"\[S\]#\d .*Slip\[/S\] \(undone", rolls)
    assert re.search(r"\[B\]Tactics: 6d\[/B\] \(was \dd\)", post) and post.count("(was ") == 1
    assert "Newt (new)" in post and re.search(r"Science to \d: 1/\d+ paid", post)
    following = shell.out("post", "c", "--preview")
    assert "Nothing has happened" in following and "(was " not in following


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
        shell.out("do", "c", "auto" if state().incident else "turn")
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
