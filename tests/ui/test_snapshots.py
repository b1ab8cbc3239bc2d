"""Pictures of whole screens. After a deliberate change: pytest tests/ui/test_snapshots.py --snapshot-update"""

import pytest

from bridge.ui import open_shell
from bridge.ui.app import ConsoleApp


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ([], (120, 36)),
        (["enter", "enter", "f"], (120, 36)),
        (["d", "enter", "enter"], (80, 24)),
        (["enter", "enter", "2"], (120, 36)),
        (["n", "enter"], (120, 36)),
        (["d", "n", "enter", "4", "right"], (80, 24)),
    ],
    ids=["home", "roll", "compact", "engineering", "voyage", "training"],
)
def test_screen(snap_compare, keys, size):
    shell = open_shell()
    with shell.held:
        assert snap_compare(ConsoleApp(shell), press=keys, terminal_size=size)
