import pytest


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGE_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("BRIDGE_CONFIG", str(tmp_path / "config"))
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config" / "themes").mkdir(parents=True)
    return tmp_path / "config"
