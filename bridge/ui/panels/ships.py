"""A ship's gauges and condition."""

from collections.abc import Sequence

from bridge import readouts, story
from bridge.model.offers import Reading
from bridge.model.state import View
from bridge.model.text import counted, percent
from bridge.model.vessel import Vessel
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.cutaway import system_tag
from bridge.ui.lcars.gauges import gauge, segments
from bridge.ui.lcars.ink import DIM, LABEL, VALUE, Ink, Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of
from bridge.ui.panels.log import SECRET_MARK

_SIDE_ROLES: dict[str, Role] = {"crew": "friend", "enemy": "hostile", "neutral": "neutral"}
_STORE_LOOKS: tuple[tuple[Role, int], ...] = ("active", 8), ("button_alt", 7)
_SHORT_NAMES = {"torpedoes": "torps"}
COLUMN_ROWS = 4
_WIDE_COLUMN = 24
_LONGEST_GAUGE = 30


def side_role(vessel: Vessel) -> Role:
    return _SIDE_ROLES[vessel.side] if vessel.active else "dim"


def draw_own_ship(canvas: Canvas, area: Rect, view: View) -> None:
    """The rows that fit, the most needed first."""
    ship, stores = view.own, readouts.stores(view, view.own)
    note = f"{stores[0].name.upper()} {stores[0].now}" if stores and area.height < 3 else _place(view, ship)
    area = header(canvas, area, ship.name, "friend", note)
    _defences(canvas, *_halves(area.row(0)), view, ship)
    for store, room, (role, width) in zip(
        stores if area.height > 1 else (), _halves(area.row(1)), _STORE_LOOKS, strict=False
    ):
        most = store.most or 0
        beyond = f"{most}+{store.now - most}" if store.now > most else ""
        gauge(canvas, room, _short_name(store), store.now, most, role, width, beyond)
    if area.height > 2:
        canvas.spans(area.row(2), *condition(view, ship), *_casualties(view))


def draw_target(canvas: Canvas, area: Rect, view: View, ship: Vessel | None, *, has_defences: bool = True) -> None:
    if not ship:
        canvas.left(header(canvas, area, "No contacts", "dim"), "Nothing shows on the sensors.", DIM)
        return
    note = readouts.range_to(view, ship) + (" range" if area.width > 42 else "") if ship.active else ship.status
    area = header(canvas, area, ("Secret: " if ship.hidden else "") + ship.name, side_role(ship), note.upper())
    if not has_defences:
        canvas.spans(area.row(0), *_intent(view, ship, area.width))
        return
    if ship.unknown:
        canvas.spans(area.row(0), ("SHIELDS ", LABEL), ("?", VALUE), ("  Unidentified: sweep.", DIM))
    else:
        _defences(canvas, *_halves(area.row(0)), view, ship)
    if area.height > 1:
        canvas.spans(area.row(1), *_intent(view, ship, area.width))
    if area.height > 2:
        survivors = [(f"{ship.survivors} to rescue  ", plain("warn"))] if ship.survivors else []
        resolve = (
            [("RESOLVE ", LABEL), (f"{ship.resolve}  ", VALUE)] if ship.side == "enemy" and not ship.unknown else []
        )
        canvas.spans(area.row(2), *survivors, *condition(view, ship), *resolve)


def draw_name(canvas: Canvas, area: Rect, view: View, ship: Vessel) -> None:
    """With where she is, if that leaves her name whole."""
    name = ("Secret: " if ship.hidden and ship.name != view.ship else "") + ship.name
    if ship.name == view.ship:
        notes = [_place(view, ship), readouts.place_name(view, ship.zone)]
    else:
        notes = [f"{readouts.range_to(view, ship)} range", readouts.range_to(view, ship)]
    notes = notes if ship.active else [ship.status]
    note = next((each for each in notes if width_of(name + each) + 3 <= area.width), "")
    header(canvas, area, name, side_role(ship), note.upper())


def draw_column(canvas: Canvas, area: Rect, view: View, ship: Vessel) -> None:
    """Her gauges one under another, in as many of `COLUMN_ROWS` as there are."""
    if ship.unknown:
        canvas.paragraph(area, "Unidentified: a sweep or a scan shows its figures and its plan.", DIM)
        return
    bars = area._replace(width=min(area.width, _LONGEST_GAUGE))
    _defences(canvas, bars.row(0), bars.row(1), view, ship, 8)
    readings = [("to rescue", str(ship.survivors))] if ship.survivors else []
    if ship.name == view.ship:
        for store in readouts.stores(view, ship):
            is_whole = area.width >= _WIDE_COLUMN + len(_short_name(store)) - len("power")
            readings.append((_short_name(store), f"{store.now}/{store.most}" if is_whole else str(store.now)))
    elif ship.side == "enemy" and ship.active:
        readings.append(("resolve", str(ship.resolve)))
    spans = [span for name, figure in readings for span in ((f"{name.upper()} ", LABEL), (f"{figure}  ", VALUE))]
    states = [*condition(view, ship), *(_casualties(view) if ship.name == view.ship else ())]
    if area.height > 2:
        canvas.spans(area.row(2)._replace(width=area.width + 2), *spans)
    if area.height > 3:
        about = ship.sheet.design
        if area.width < _WIDE_COLUMN and ship.name != view.ship:
            about = f"{readouts.range_to(view, ship)} range"
        design = [(about, DIM)] if width_of(about) <= area.width else []
        canvas.spans(area.row(3)._replace(width=area.width + 2), *(_whole(states, area.width) or design))


def _whole(spans: list[tuple[str, Ink]], width: int) -> list[tuple[str, Ink]]:
    """As many as fit uncut, and a count of the rest."""
    for count in range(len(spans), 0, -1):
        rest = len(spans) - count
        # A bare "+1" after a state reads as a bonus.
        for more in (f"+{rest} more", f"+{rest}") if rest else ("",):
            kept = [*spans[:count], (more, VALUE)]
            if width_of("".join(text for text, _ in kept).rstrip()) <= width:
                return kept
    return spans[:1]


def _short_name(store: Reading) -> str:
    return _SHORT_NAMES.get(store.key, store.name.split()[0])


def draw_contacts(canvas: Canvas, area: Rect, view: View, ships: Sequence[Vessel]) -> Rect:
    """A line for each ship that is not the target. Returns the area left below."""
    for row, ship in enumerate(ships[: area.height]):
        name, rest = area.row(row).split_left(area.width // 3, gap=1)
        canvas.on_click(area.row(row), action("contact", ship.name))
        canvas.left(name, (SECRET_MARK if ship.hidden else "") + ship.name.upper(), bold(side_role(ship)))
        bar, words = rest.split_left(5, gap=1)
        if not ship.unknown:
            segments(canvas, bar, ship.shields_up, readouts.full_shields(view, ship), side_role(ship))
        if ship.survivors and ship.present:
            canvas.left(words, f"{ship.survivors} to rescue, {readouts.range_to(view, ship)} range", plain("warn"))
        elif ship.intents:
            canvas.left(words, _plan(view, ship, words.width), plain("warn"))
        else:
            canvas.left(words, f"{readouts.range_to(view, ship)} range" if ship.active else ship.status, DIM)
    return area.below(len(ships))


def _place(view: View, ship: Vessel) -> str:
    if not view.encounter:
        return ""
    return f"{readouts.place_name(view, ship.zone)} {readouts.terrain_at(view, ship.zone) or ''}".strip().upper()


def _halves(line: Rect) -> tuple[Rect, Rect]:
    return line.split_left(line.width // 2, gap=2)


def _defences(canvas: Canvas, left: Rect, right: Rect, view: View, ship: Vessel, indent: int = 7) -> None:
    if most := readouts.full_shields(view, ship):
        gauge(canvas, left, "shields", ship.shields_up, most, side_role(ship), 8)
    if hull := readouts.hull(view, ship):
        gauge(canvas, right, hull.name, hull.now, hull.most or 0, "frame_accent", indent)
    else:
        integrity = readouts.rule_set(view.rules).damage.integrity(ship)
        gauge(canvas, right, "intact", round(100 * integrity), 100, "frame_accent", indent, percent(integrity))


def _plan(view: View, ship: Vessel, width: int) -> str:
    """Her next order and the attacks or the move that follow it, so that a harmless start never hides them."""
    kinds, (first, *later) = readouts.kinds(view), (intent.order for intent in ship.intents)
    attacks = sum(kinds[order.kind].attack for order in later)
    zones = [order.zone for order in later if order.kind == "move" and order.zone]
    if attacks:
        then = f", then {attacks} more" if kinds[first.kind].attack else f", then {counted(attacks, 'attack')}"
    else:
        then = f", then to {readouts.place_name(view, zones[-1])}" if zones else ""
    whole = readouts.order_title(view, ship.name, first).replace(f" at {view.ship}", " at us")
    forms = [name + then for name in (whole, kinds[first.kind].title, first.kind.title())]
    return next((form for form in forms if width_of(form) <= width), forms[-1])


def _intent(view: View, ship: Vessel, width: int) -> list[tuple[str, Ink]]:
    if ship.side != "enemy" or not ship.active:
        return [(ship.sheet.design, DIM)]
    if ship.intents:
        return [("INTENT  ", LABEL), (_plan(view, ship, width - len("INTENT  ")), bold("warn"))]
    return [("INTENT  ", LABEL), ("unknown" if ship.turns else "no turns left", DIM)]


def condition(view: View, ship: Vessel) -> list[tuple[str, Ink]]:
    breaches = [(f"{system_tag(system, count)} ", bold("bad")) for system, count in ship.breaches.items() if count]
    names = (story.effect_name(view, kind, effect) for kind, effect in ship.effects.items())
    return [*breaches, *((f"{name}  ", plain("active")) for name in names if name)]


def _casualties(view: View) -> list[tuple[str, Ink]]:
    hurt = [f"{officer.name} {officer.status}" for officer in view.officers.values() if officer.status != "fit"]
    health = [f"crew Health {view.own.crew.health}"] if view.own.crew.health < 0 else []
    return [(f"{text}  ", plain("bad")) for text in (*hurt, *health)]
