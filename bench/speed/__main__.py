"""Measures speed and memory, prints Markdown, and fails if a target is not met."""

import argparse
import asyncio
import shutil
import sys
import time
from importlib import import_module
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.speed import report
from bench.speed.rig import Rig
from bridge.model.rule_sets import RULE_SETS

_UNDER_EACH_RULE_SET = ("launch", "keys", "seats", "viewers", "history")
PARTS = (*_UNDER_EACH_RULE_SET, "odds", "simulation", "screens", "orders", "commands", "exchange")


async def run(rig: Rig, parts: list[str]) -> report.Results:
    results: list[report.Target | report.Table] = []
    for name in parts:
        began = time.monotonic()
        results += await import_module(f"bench.speed.parts.{name}").measure(rig)
        print(f"{name}, {rig.rules}: {time.monotonic() - began:.0f} s", file=sys.stderr)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--rules", choices=RULE_SETS, help="only under that rule set")
    parser.add_argument("--every-order", action="store_true", help="list each order, and not only the slowest")
    parser.add_argument("--write", action="store_true", help=f"put the figures in docs/{report.PAGE.name}")
    given = parser.parse_args()
    if unknown := [name for name in given.parts if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}: choose from {', '.join(PARTS)}")
    if given.write and (given.parts or given.rules):
        parser.error("the page holds one whole run, so --write takes no PART and no --rules")
    if sys.platform != "linux" or not shutil.which("tmux"):
        parser.error("it needs Linux, with tmux installed")
    parts = given.parts or PARTS
    with TemporaryDirectory(prefix="bench") as scratch:
        rigs = [Rig(Path(scratch), rules, given.every_order) for rules in ([given.rules] if given.rules else RULE_SETS)]
        repeated = [name for name in parts if name in _UNDER_EACH_RULE_SET]
        by_rules = {rig.rules: asyncio.run(run(rig, repeated)) for rig in rigs}
        others = asyncio.run(run(rigs[0], [name for name in parts if name not in repeated]))
    text = report.markdown(by_rules, others, rigs[0].conditions())
    print(text)
    if given.write:
        report.write(text)
    results = chain(*by_rules.values(), others)
    return 0 if all(each.holds for each in results if isinstance(each, report.Target)) else 1


if __name__ == "__main__":
    sys.exit(main())
