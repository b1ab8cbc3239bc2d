"""The Talents of a stat block. It lists their names, and `sheet` adds a line of rules for each home-made one."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

import msgspec
from msgspec.structs import replace

from bridge.content.sheet_checks import check_text, talent_faults
from bridge.content.talents import working
from bridge.importers.earned import with_own_talents
from bridge.importers.found import Notes
from bridge.importers.lists import split_gloss
from bridge.model.sheets import Officer, Ship
from bridge.model.state import View
from bridge.model.talents import Talent
from bridge.system.reading import Fault, raise_any

_RULES = " (Talent rules): "
_JSON = re.compile(r"\{.*\}")


def rules_facts(view: View, sheet: Officer | Ship) -> dict[str, str]:
    """The rules of each Talent that its name alone would not bring back, as JSON that no markup can disturb."""
    named = replace(sheet, talents=tuple(Talent(each.name) for each in sheet.talents))
    by_name = working(with_own_talents(view, named, None), view.rules).talents
    return {
        talent.name + _RULES.removesuffix(": "): quote(msgspec.json.encode(talent), safe=' {}[]":,')
        for talent in sheet.talents
        if not talent.is_text and talent not in by_name
    }


def is_rules(line: str) -> bool:
    return _RULES in line


def written_out(lines: Iterable[tuple[int, str]], rules: str, notes: Notes) -> Iterator[tuple[str, Talent]]:
    """The Talent on each of these lines of rules, under the name that the block's list gives it."""
    for number, line in lines:
        # Any backslash is Markdown's, since the JSON's own are quoted.
        found = _JSON.search(line.partition(_RULES)[2].replace("\\", ""))
        try:
            talent = msgspec.json.decode(unquote(found[0] if found else ""), type=Talent)
            raise_any(talent_faults("rules", [talent], rules))
            check_text(msgspec.to_builtins(talent))
        except (msgspec.DecodeError, RecursionError):
            notes.skipped.append(f"the Talent's rules on line {number}, which are not as `sheet` wrote them")
        except Fault as fault:
            notes.skipped.append(f"the Talent's rules on line {number}: {fault.problem.rstrip('.')}")
        else:
            yield split_gloss(talent.name)[0], talent
