import pytest

from bridge import importers
from bridge.bus import Bus
from bridge.model.errors import Refusal
from bridge.system.folders import campaign_path
from tests.exchange.samples import as_text


@pytest.fixture
def saved(tmp_path):
    def save(content, name="sheet.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(as_text(content).encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def read(saved):
    """The sheets in some content, each with its notes."""
    return lambda content, name="sheet.txt", rules="": importers.read_file(saved(content, name), rules).sheets


@pytest.fixture
def refused(read):
    def refusal(content, name="sheet.txt"):
        with pytest.raises(Refusal, match=name) as caught:
            read(content, name)
        return str(caught.value)

    return refusal


@pytest.fixture
def state():
    def state_of(campaign="c"):
        with Bus.open(campaign_path(campaign), lock=False) as bus:
            return bus.campaign.state

    return state_of
