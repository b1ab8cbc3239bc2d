"""`roll` and `odds`."""

import pytest

TASK = ("2d20", "--attribute", 10, "--discipline", 4)


@pytest.mark.parametrize(
    ("options", "successes", "success", "momentum", "complications"),
    [
        ("--difficulty 2 --focus --faces 12,3", 3, True, 1, 0),
        ("--difficulty 2 --faces 12,3", 2, True, 0, 0),
        ("--difficulty 3 --determination --faces 15,14", 3, True, 0, 0),
        ("--difficulty 1 --range 5 --faces 16,14", 1, True, 0, 1),
        ("--difficulty 1 --dice 3 --faces 1,1,20", 4, True, 3, 1),
        ("--difficulty 1 --assist 9+2f --faces 18,19,1", 0, False, 0, 0),
        ("--difficulty 1 --assist 9+3f 9+3 --faces 5,19,3,3", 4, True, 3, 0),
        ("--difficulty 1 --assist 9+3f --assist 9+3 --faces 5,19,3,13", 3, True, 2, 0),
        ("--difficulty 2 --at-cost --faces 19,19", 0, True, 0, 1),
        ("--difficulty 1 --against 9+3 --faces 5,5,1,5", 2, False, 0, 0),
    ],
)
def test_a_task(shell, options, successes, success, momentum, complications):
    rolled = shell.json("roll", *TASK, *options.split())
    expected = {"successes": successes, "success": success, "momentum": momentum, "complications": complications}
    assert {key: rolled[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("options", "successes", "success", "bonus", "negative"),
    [
        ("--faces 10,6,4", 3, True, 1, 0),
        ("--faces 1,4,3", 0, False, 0, 1),
        ("--target 3 --faces 10,6,1", 2, False, 0, 0),
    ],
)
def test_a_pool(shell, options, successes, success, bonus, negative):
    rolled = shell.json("roll", "d10", 3, *options.split())
    expected = {"successes": successes, "success": success, "bonus_effects": bonus, "negative_effects": negative}
    assert {key: rolled[key] for key in expected} == expected


def test_a_roll_in_words(shell):
    told = shell.out("roll", *TASK, "--difficulty", 2, "--focus", "--faces", "12,3")
    assert told == "[12 3] 3 successes of 2 needed: pass, 1 Momentum."


def test_without_faces_the_dice_are_fresh(shell):
    first, second = (shell.json("roll", "d10", 200)["faces"] for _ in range(2))
    assert first != second and len(first) == 200 and set(first) <= set(range(1, 11))


def test_odds_as_json(shell):
    task = shell.json("odds", *TASK, "--difficulty", 2)
    assert task["successes"] == pytest.approx([0.09, 0.39, 0.4525, 0.065, 0.0025])
    assert task["success"] == pytest.approx(0.52)
    pool = shell.json("odds", "d10", 1)
    assert (pool["success"], pool["successes"]) == (0.6, [0.4, 0.5, 0.1])


def test_odds_as_a_chart(shell):
    lines = shell.out("odds", "d10", 1).splitlines()
    assert lines[0].startswith("60% to pass")
    assert [line.count("█") for line in lines[-3:]] == [32, 40, 8]


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--difficulty 1 --faces 21,3", 1, "cannot show 21"),
        ("--difficulty 1 --faces 0,3", 1, "cannot show 0"),
        ("--difficulty 1 --faces 3", 1, "2 dice"),
        ("--difficulty 1 --faces a,b", 1, "whole numbers"),
        ("--difficulty 1 --dice 6", 1, "five dice"),
        ("--difficulty 1 --dice 5 --determination", 1, "five dice"),
        ("--difficulty 1 --range 6", 1, "from 1 to 5"),
        ("--difficulty -1", 1, "0 or more"),
        ("--difficulty 1 --assist nine", 2, "9+3"),
        ("--difficulty 1 9+3", 2, "no option"),
        ("--difficulty hard", 2, "integer"),
        ("", 2, "--difficulty"),
    ],
)
def test_a_bad_task(shell, options, status, words):
    assert words in shell.error("roll", *TASK, *options.split(), status=status)


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize(
    ("options", "status", "words"),
    [("0", 1, "1 to 200"), ("201", 1, "1 to 200"), ("3 --target -1", 1, "0 successes"), ("many", 2, "number of dice")],
)
def test_a_bad_pool(shell, command, options, status, words):
    assert words in shell.error(command, "d10", *options.split(), status=status)
