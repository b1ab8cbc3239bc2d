"""What a picture of the fight needs beyond the ships' gauges: their outlines, and the zones that matter."""

from collections.abc import Iterator

from bridge.model.scenario import Condition, Goal, When
from bridge.model.sheets import Ship
from bridge.model.state import View
from bridge.model.zones import Zone, named_zones
from bridge.rules.encounter.conditions import alternatives, named_in_goal
from bridge.rules.registry import rule_set


def scale(view: View, sheet: Ship) -> int:
    return rule_set(view.rules).sheets.rating(sheet, "scale")


def silhouette(view: View, sheet: Ship) -> tuple[str, ...]:
    """The ship's own outline, or else one that is made up from her size, her engines and her weapons."""
    if sheet.silhouette:
        return sheet.silhouette
    beam, guns = min(16, 4 + 2 * scale(view, sheet)), min(2, len(sheet.weapons))
    nacelle = min(64, 20 + 3 * sheet.ratings.get("engines", 2 * sheet.ratings.get("speed", 3)))
    bow = f"hull 56,0 60,{beam + 6} 100,0" if sheet.cloak or sheet.small_craft else f"hull oval 72,0 20,{beam + 4}"
    return (
        *(f"trim 70,{out} 70,{out + 4} 100,{out + 4} 100,{out}" for out in (4, beam)[:guns]),
        f"hull 10,0 14,{beam // 2} 66,{beam} 66,0",
        "hull 14,20 26,20 44,0 28,0",
        bow,
        f"trim 5,17 5,25 {nacelle - 6},25 {nacelle},17",
        "glow 0,17 0,25 6,25 6,17",
        "glow oval 72,0 6,4",
    )


def goal_zones(view: View) -> dict[Zone, str]:
    """A "goal" is a zone to reach or to work in. An "exit" is one where a goal is lost if the wrong ship gets there."""
    battle, zones = view.battle, named_zones(view.battle.radius)
    found = {track.task.near: "goal" for track in battle.tracks.values() if not track.finished}
    for goal, state in zip(battle.goals, battle.goal_states, strict=True):
        if state == "open":
            for word, when in (("goal", goal.met), ("exit", goal.lost)):
                found |= {zone: word for condition in alternatives(when) for zone in condition.zones}
    return {zones[name]: word for name, word in found.items() if name in zones}


def left_to_rescue(view: View, goal: Goal) -> int:
    """The survivors aboard the ships that a goal names."""
    return sum(view.vessels[name].survivors for name in named_in_goal(goal) if name in view.vessels)
