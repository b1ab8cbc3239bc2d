import re
from pathlib import Path

from bridge.ui import routes


def test_all_that_is_loaded_by_name_is_there():
    sources = "".join(path.read_text("utf-8") for path in Path(routes.__file__).parent.rglob("*.py"))
    targets = {*re.findall(r'routes\.load\("([\w.]+:\w+)"', sources), *(tool.target for tool in routes.TOOLS.values())}
    assert len(targets) > len(routes.TOOLS)
    assert all(callable(routes.load(target)) for target in targets if "unix" not in target)
