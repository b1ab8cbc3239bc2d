"""Records the sample campaigns in saves/: the first missions of a tour, as the autopilot plays them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bridge import content
from bridge.bus import Bus
from bridge.campaign.store.export import export_lines
from bridge.model.seats import SOLO
from bridge.rules.registry import RULE_SETS

SAVES = Path(__file__).parent.parent / "saves"
MISSIONS = 3


def record(rules: str, scratch: Path) -> bytes:
    path = scratch / f"{rules}.bridge"
    Bus.create(path, content.opening(rules, "sample"))
    with Bus.open(path) as bus:
        port = bus.connect(SOLO)
        while bus.campaign.state.mission <= MISSIONS:
            port.run("auto next")
        return b"".join(export_lines(bus.campaign.store))


def main() -> None:
    with TemporaryDirectory() as scratch:
        for rules in RULE_SETS:
            path = SAVES / f"sample-{rules}.jsonl"
            print(f"{path.name}: {path.write_bytes(record(rules, Path(scratch))):,} bytes")


if __name__ == "__main__":
    main()
