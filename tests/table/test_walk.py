import os

import pytest

from tests.support.walk import walk


@pytest.mark.parametrize("seed", range(int(os.environ.get("WALKS", 4))))
def test_no_run_of_table_commands_crashes_or_leaves_a_roll_with_no_way_on(rules, seed):
    assert walk(rules, seed)["dice"] > 20
