"""Records a file of the present format for each rule set. Run it only while that format is unreleased."""

import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from bridge import content
from bridge.bus import Bus
from bridge.campaign.store.database import FORMAT
from bridge.model.rule_sets import RULE_SETS
from bridge.resolver import legal_orders

FORMATS = Path(__file__).with_name("formats")
TABLE = (
    "set table referee gm",
    "recruit Ilse",
    "set ilse name Oona",
    "whisper oona Psst",
    "npc Spy as guard",
    "reveal Spy",
    "attack spy by dask melee step",
    "answer by dask roll",
    "engage matter-of-honour",
    "auto round",
    "undo",
    "redo",
)


def leave_a_roll_open(gm):
    """A shot if there is one. What the round has left possible depends on the game's balance."""
    while not (rolled := [offer.order for offer in legal_orders(gm.view) if offer.setup and not offer.barred]):
        gm.run("undo")
    gm.send(replace(min(rolled, key=lambda order: order.kind != "fire"), stepwise=True))


def record(path, rules):
    Bus.create(path, content.opening(rules, "format"))
    with Bus.open(path) as bus:
        solo, gm = bus.connect("solo"), bus.connect("gm")
        while bus.campaign.state.mission == 1:
            solo.run("auto next")
        for line in TABLE:
            gm.run(line)
        leave_a_roll_open(gm)
    # Snapshots are only a cache, which any change to the model outdates.
    with closing(sqlite3.connect(path)) as database:
        database.executescript("DELETE FROM snapshots; VACUUM;")
    Path(f"{path}.lock").unlink(missing_ok=True)


if __name__ == "__main__":
    for name in RULE_SETS:
        (kept := FORMATS / f"format-{FORMAT}-{name}.bridge").unlink(missing_ok=True)
        record(kept, name)
        print(kept.name)
