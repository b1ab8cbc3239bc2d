"""Files to import."""

from pathlib import Path

from bridge.readouts import rule_set


def spreadsheet(path: Path, rules: str, officers: int) -> Path:
    fields = rule_set(rules).sheets.officer_ratings
    rows = [["Name", *fields]]
    for number in range(officers):
        rows.append([f"Middy {number}", *(str((field.low + field.high) // 2) for field in fields.values())])
    path.write_text("\n".join(map(",".join, rows)))
    return path
