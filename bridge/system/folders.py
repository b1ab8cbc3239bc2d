"""Where a user's campaigns and own files live."""

import os
from pathlib import Path

from bridge.model.errors import Refusal

APP = "bridge-console"
SUFFIX = ".bridge"


def saves_folder() -> Path:
    if chosen := os.environ.get("BRIDGE_SAVES"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path(APP, appauthor=False) / "saves"


def config_folder() -> Path:
    if chosen := os.environ.get("BRIDGE_CONFIG"):
        return Path(chosen).expanduser()
    from platformdirs import user_config_path

    return user_config_path(APP, appauthor=False)


def campaign_path(name: str) -> Path:
    """A path ending in .bridge stands for itself; anything else is a name in the saves folder."""
    if name.lower().endswith(SUFFIX):
        return Path(name).expanduser()
    if not name.strip(". ") or not name.isprintable() or any(mark in name for mark in '/\\:*?"<>|'):
        raise Refusal(f'"{name}" cannot name a campaign: give a plain name, or a path that ends in {SUFFIX}.')
    return saves_folder() / f"{name}{SUFFIX}"
