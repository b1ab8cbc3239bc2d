import re
import shlex
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "gm-guide.md").read_text(encoding="utf-8")


def test_the_guides_orders_run_an_evening(shell, rules):
    [new] = map(shlex.split, re.findall(r"^\$ bridge-console (new .*)", GUIDE, re.MULTILINE))
    shell.out(*new, "--rules", rules, "--seed", "1")
    fenced = re.findall(r"^```orders([^\n]*)\n(.*?)```", GUIDE, re.MULTILINE | re.DOTALL)
    blocks = [orders for only, orders in fenced if not only or rules in only.split()]
    shell.out("do", "night", *"".join(blocks).splitlines())
    log = shell.out("log", "night")
    assert all(words in log for words in ("Read the residue", "A fight breaks out", "Shrike"))
    assert not any(secret in log for secret in ("came aboard in the crates", "burnt insulation"))
