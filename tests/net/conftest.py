import pytest

from tests.net.table import Table


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "night.bridge")


@pytest.fixture
def any_table(tmp_path, rules):
    return Table(tmp_path / "night.bridge", rules)
