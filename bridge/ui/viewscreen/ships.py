"""The ships, with their shields in tall numerals."""

from bridge import readouts
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.gauges import segments
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import DIM, LABEL, VALUE, Role, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.ships import condition, side_role

SHIP_ROWS = 1 + HEADLINE_ROWS
_LABEL_WIDTH = 8


def draw_vessel(canvas: Canvas, area: Rect, view: View, ship: Vessel) -> Rect:
    """Returns the area left below it."""
    role, hull = side_role(ship), readouts.hull(view, ship)
    note = ship.status if not ship.active else "" if ship.name == view.ship else readouts.range_to(view, ship)
    room = header(canvas, area, ship.name, role, note.upper())
    figure = "--" if ship.unknown else f"{ship.shields_up:02}"
    room = room.indent(headline(canvas, room.x + 2, room.y, figure, plain(role)) + 2 - room.x)
    if ship.unknown:
        canvas.left(room, "Unidentified", DIM)
        return area.below(SHIP_ROWS)
    intact = hull.now / hull.most if hull and hull.most else readouts.rule_set(view.rules).damage.integrity(ship)
    gauges: tuple[tuple[str, float, Role], ...] = (
        ("SHIELDS", ship.shields_up / max(1, readouts.full_shields(view, ship)), role),
        ("HULL", intact, "frame_accent"),
    )
    for row, (label, share, colour) in enumerate(gauges):
        line = room.row(row).indent(_LABEL_WIDTH)
        canvas.left(room.row(row), label, LABEL)
        segments(canvas, line, share * line.width, line.width, colour)
    stores = readouts.stores(view, ship)[:1] if ship.name == view.ship else []
    power = [span for each in stores for span in ((f"{each.name.upper():<7} ", LABEL), (f"{each.now}  ", VALUE))]
    intent = [(f"{_intent(view, ship, room.width)}  ", plain("warn"))] if ship.intents else []
    canvas.spans(room.row(2), *power, *intent, *condition(view, ship))
    return area.below(SHIP_ROWS)


def _intent(view: View, ship: Vessel, width: int) -> str:
    """Short of room, whom she aims at matters more than with what."""
    order = ship.intents[0].order
    title = readouts.order_title(view, ship.name, order)
    return f"Fire at {order.target}" if order.kind == "fire" and len(title) > width else title
