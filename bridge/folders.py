"""Where a user's campaigns and own files live."""

import os
from pathlib import Path

APP = "bridge-console"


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
