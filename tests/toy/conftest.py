import pytest

from bridge.rules.registry import RULE_SETS, rule_set


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    monkeypatch.setitem(RULE_SETS, "toy", "tests.toy.ruleset")
    yield
    rule_set.cache_clear()
