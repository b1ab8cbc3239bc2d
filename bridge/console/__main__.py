"""`python -m bridge.console [CAMPAIGN [SEAT]]`, which `textual run --dev` and `textual serve` can also start."""

import gc
import sys

# As the command line does: a launch makes little garbage.
gc.set_threshold(50_000)

from bridge.console.local import open_seat, run_seat  # noqa: E402
from bridge.folders import campaign_path  # noqa: E402

campaign, seat = [*sys.argv[1:], "", ""][:2]
sys.exit(run_seat(open_seat(campaign_path(campaign) if campaign else None, seat=seat or None)))
