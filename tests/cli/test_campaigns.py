"""The commands that users script against, with their JSON and their exit statuses."""

import json
import re

import pytest

from bridge.bus import Bus
from bridge.system.folders import campaign_path


@pytest.fixture
def saga(shell, rules):
    shell.out("new", "saga", "--rules", rules, "--seed", 1)
    return "saga"


def test_new_makes_a_ship_and_six_officers_and_never_overwrites(shell, saga, rules, tmp_path):
    shown, before = shell.json("show", saga), (tmp_path / "saves" / "saga.bridge").read_bytes()
    assert (shown["rules"], len(shown["officers"])) == (rules, 6)
    assert "already exists" in shell.error("new", saga)
    assert campaign_path(saga).read_bytes() == before


def test_new_is_2d20_by_default_takes_a_path_and_can_be_empty(shell, tmp_path):
    shell.out("new", path := tmp_path / "with space #1?" / "ré.bridge", "--empty")
    shown = shell.json("show", path)
    assert (shown["rules"], len(shown["officers"])) == ("2d20", 0)
    assert "no officers" in shell.error("do", path, "engage first-contact")


def test_a_seed_repeats_the_dice(shell):
    rolls = []
    for name, seed in (("a", ("--seed", 7)), ("b", ("--seed", 7)), ("c", ()), ("d", ())):
        shell.out("new", name, *seed)
        rolls.append(shell.out("do", name, "roll 40cd"))
    assert rolls[0] == rolls[1] and len(set(rolls)) == 3


def test_do_stops_at_the_first_refusal_and_keeps_what_came_before(shell, saga):
    status, out, err = shell.run("do", saga, "say One.", "frie", "say Two.")
    assert (status, "One." in out, 'Did you mean "fire"?' in err) == (1, True, True)
    log = shell.out("log", saga)
    assert "One." in log and "Two." not in log


@pytest.mark.parametrize("markup", ["text", "markdown", "bbcode"])
def test_the_log_is_the_viewers_unless_another_seat_is_named(shell, saga, markup):
    shell.out("do", saga, "say Plainly", "secret Darkly")
    public, private = (shell.out("log", saga, "--format", markup, *seat) for seat in ((), ("--as", "gm")))
    assert ("Plainly" in public, "Darkly" in public, "Darkly" in private) == (True, False, True)


def test_show_is_the_viewers_and_nobody_sees_the_seed(shell, rules):
    shell.out("new", "hunt", "--rules", rules, "--seed", 987654321)
    shell.out("do", "hunt", "engage first-contact", "place Lurker as corsair at E1 hidden")
    for options in ((), ("--json",)):
        public, private = (shell.out("show", "hunt", *seat, *options) for seat in ((), ("--as", "gm")))
        assert ("Lurker" in public, "Lurker" in private, "987654321" in private) == (False, True, False)


def test_what_is_typed_stays_text(shell, saga):
    printed = shell.out("do", saga, "say \x1b[2J[bold]hi[/bold]\x07") + shell.out("log", saga)
    assert printed.count("[bold]hi[/bold]") == 2 and not {"\x1b", "\x07"} & set(printed)


def test_export_is_json_lines_that_new_restores(shell, saga, tmp_path):
    shell.out("do", saga, "secret Darkly", "engage first-contact", "auto", "auto", "undo")
    exported = shell.out("export", saga)
    assert all(isinstance(json.loads(line), dict) for line in exported.splitlines()) and "Darkly" in exported
    (source := tmp_path / "saga.jsonl").write_text(exported, encoding="utf-8-sig", newline="\r\n")
    shell.out("new", "copy", "--from", source)
    assert shell.out("export", "copy") == exported
    assert shell.out("do", "copy", "redo", "auto all") == shell.out("do", saga, "redo", "auto all")


def test_while_a_campaign_is_open_elsewhere_reading_works_and_writing_is_refused(shell, saga):
    with Bus.open(campaign_path(saga)):
        assert shell.out("do", saga, "get table turn") == "1"
        for arguments in (["show"], ["log"], ["export"]):
            assert shell.out(*arguments, saga)
        assert "already open" in shell.error("do", saga, "say Hello.")


def test_scenarios(shell):
    kinds = {each["name"]: each["kind"] for each in shell.json("scenarios")}
    assert kinds["first-contact"] == "tutorial" and set(kinds.values()) == {"tutorial", "standard", "no-win"}


@pytest.mark.parametrize("pilot", ["best", "guns", "alpha", "random"])
def test_simulate(shell, rules, pilot):
    arguments = ("simulate", "first-contact", "--rules", rules, "--runs", 2, "--pilot", pilot, "--seed", 1)
    result = shell.json(*arguments)
    assert result["runs"] == sum(result["endings"].values()) == 2 >= result["wins"]
    assert result["rounds_median"] >= 1


def test_check_passes_a_sound_campaign_and_names_a_faulty_file(shell, saga, tmp_path):
    shell.out("check", campaign_path(saga))
    (faulty := tmp_path / "faulty.toml").write_text("title = ")
    status, out, err = shell.run("check", faulty)
    assert status == 1 and "faulty.toml" in out + err


def test_invite_prints_the_line_for_a_seat(shell, saga):
    assert re.fullmatch("[a-z2-7]{20,}", shell.json("invite", saga, "captain", "--address", "127.0.0.1:2200")["token"])
    assert re.search(r"^ssh -p 2200 [a-z2-7]{20,}@127\.0\.0\.1$", shell.out("invite", saga, "captain"), re.MULTILINE)


def test_replay_writes_an_asciicast(shell, saga, tmp_path):
    shell.out("replay", saga, "--cast", cast := tmp_path / "saga.cast")
    assert json.loads(cast.read_text(encoding="utf-8").splitlines()[0])["version"] in (2, 3)


@pytest.mark.parametrize("command", ["do", "show", "log", "export"])
def test_a_missing_or_foreign_campaign(shell, tmp_path, command):
    orders = ["say Hello."] * (command == "do")
    assert "no campaign" in shell.error(command, "nowhere", *orders)
    (foreign := tmp_path / "notes.bridge").write_text("Dear diary")
    assert "not a Bridge Console campaign" in shell.error(command, foreign, *orders)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.bridge"] and foreign.read_text() == "Dear diary"


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("", 1, "needs a terminal"),
        ("play saga", 1, "needs a terminal"),
        ("show saga --as nobody", 1, "no seat"),
        ("do saga --as viewer undo", 1, "only watches"),
        ("new ../up", 1, "cannot name a campaign"),
        ("new other --from nowhere.jsonl", 1, "no export"),
        ("simulate nowhere", 1, "no scenario"),
        ("import saga nowhere.json", 1, "nowhere.json"),
        ("launch", 2, "No such command"),
        ("roll", 2, "subcommand"),
        ("new", 2, "CAMPAIGN"),
        ("new other --rules d6", 2, "d6"),
        ("new other --from saga.jsonl --seed 1", 2, "--from"),
        ("log saga --format pdf", 2, "pdf"),
    ],
)
def test_an_error_is_one_sentence_and_a_status(shell, arguments, status, words):
    shell.out("new", "saga")
    assert words in shell.error(*arguments.split(), status=status)
