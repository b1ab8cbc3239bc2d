"""A decision's choices as items for a menu, each on a key of its own."""

import re
from collections.abc import Sequence

from bridge.model.offers import Choice, Prompt
from bridge.model.text import capitalised
from bridge.ui.config.keymap import Keymap
from bridge.ui.lcars.canvas import action
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.shorthand import short_cost, short_reason

_HELPER_KEYS = "abhijklv"
_MOST_LEADING = 3
# The columns for the suggested spends and their price. The footnote lists any that are too long.
_NARROWEST_ROW = 30
_SPARE_KEYS = "yzwsdabchijklnovx"
_SHORT_LABELS = {
    r",? with ((\d+ )?(Momentum|Threat|Power)|Determination).*": "",
    r"Leave out the ship's die": "No ship's die",
    r"Use the (Focus|subskill) ": "Use ",
    r"(Create a trait|Devastating attack): .*": r"\1",
    r"(Re-roll .*) \(.*\)": r"\1",
    r"Aim for ": "Aim: ",
    r"a second system": "a 2nd system",
    r"Second major action": "Second action",
    r"Second action at ": "2nd action, ",
    r"^(★ )?.* (\S+ assists)$": r"\1\2",
    r" and go on \(pool full: (.*)\)": r" (\1)",
    r"Attacks on the ship lose": "Their attacks lose",
    r"Communications": "Comms",
    r"Keep it, and spend on something else": "Keep it, and spend",
    r"The next attack gains": "Next attack:",
}


def is_guarded(choice: Choice) -> bool:
    """Whether it takes Determination, so that its key only selects it and Enter must follow."""
    return choice.key.startswith("determin")


def choice_items(
    keymap: Keymap, prompt: Prompt, helpers: Sequence[str], suggestion: tuple[str, str] = ("", "")
) -> list[Item]:
    """A star marks the suggested choice, where that is not the default. `helpers` are all who might ever assist."""
    starred, reason = suggestion if suggestion[0] != prompt.default else ("", "")
    items = []
    keyed = list(zip(prompt.choices, _keys(keymap, prompt.choices, helpers), strict=True))
    keyed = [(choice, key) for choice, key in keyed if not _is_idle_focus(prompt, choice)]
    leading = _leading(prompt) if prompt.step == "spend" else []
    if leading:
        keyed.sort(key=lambda pair: (pair[0] not in leading, pair[0].key == "done", bool(pair[0].barred)))
    for choice, key in keyed:
        result = _gist(choice.detail, prompt.text) if choice in leading else ""
        facts = (choice.label.rstrip("."), _price(choice.cost), capitalised(choice.detail))
        detail = reason if choice.key == starred else ". ".join(filter(None, facts)) + "."
        warning = f"{keymap.caption('confirm')} spends Determination. " if is_guarded(choice) else ""
        label = f"★ {choice.label}" if choice.key == starred else choice.label
        note = "free" if choice.cost == "nothing" else choice.cost
        items.append(
            Item(
                label,
                action("consider" if is_guarded(choice) else "answer", choice.key),
                key,
                note=note,
                chance=choice.chance,
                is_estimate=bool(prompt.offer and prompt.offer.estimated),
                barred=choice.barred,
                detail=warning + detail,
                short_label=_short_label(label, short_cost(note)),
                short_note=short_cost(note),
                short_barred=short_reason(choice.barred),
                aside=result and f"→ {result}",
            )
        )
    return items


def _is_idle_focus(prompt: Prompt, choice: Choice) -> bool:
    """A change of Focus is not worth a row while one applies by itself and the next would do no better."""
    offer = prompt.offer
    if choice.key != "focus" or not (offer and offer.setup and offer.setup.speciality):
        return False
    return offer.order.boost.speciality is None and (choice.chance or 0) <= (prompt.choices[0].chance or 0)


def _leading(prompt: Prompt) -> list[Choice]:
    """The suggestion, the first spends that each change the result in a way of their own, and spending nothing."""
    telling: dict[str, Choice] = {}
    now = _without_sums(prompt.text)
    for choice in prompt.choices:
        result = _without_sums(choice.detail)
        is_telling = not choice.barred and choice.detail and not now.startswith(f"{result.rstrip('.')}.")
        if choice.key == "best" or is_telling:
            telling.setdefault(result, choice)
    return [*list(telling.values())[:_MOST_LEADING], *(choice for choice in prompt.choices if choice.key == "done")]


def _gist(result: str, now: str) -> str:
    """A result has one short row, and what comes last in it, a ship's fate or a goal's, must not be cut off."""
    parts = _without_sums(result).split(", ")
    if len(parts) > 2 and parts[-1].endswith((" her", " goal")):
        return f"{parts[0]}, {parts[-1]}"
    return ", ".join(part for part in parts if not ("half hit" in part and part in now))


def _without_sums(result: str) -> str:
    return capitalised(re.sub(r" \(.*?\)", "", result))


def _price(cost: str) -> str:
    return "It is free" if cost in ("free", "nothing") else cost and f"Costs {cost}"


def _short_label(label: str, note: str) -> str:
    """The note beside it says what it is paid with."""
    if (spends := label.removeprefix("Suggested: ")) != label:
        return f"★ {spends}" if len(f"{spends} {note}") <= _NARROWEST_ROW else "Suggested spends"
    for pattern, short in _SHORT_LABELS.items():
        label = re.sub(pattern, short, label)
    return label


def _keys(keymap: Keymap, choices: Sequence[Choice], helpers: Sequence[str]) -> list[str]:
    """A choice that has no key of its own, such as a Talent or a Complication, takes the first that is free."""
    theirs = {f"assist:{name}": key for name, key in zip(helpers, _HELPER_KEYS, strict=False)}
    own = [theirs.get(each.key) or keymap.caption(f"decide.{each.key.partition(':')[0]}") for each in choices]
    spare = (key for key in _SPARE_KEYS if key not in own)
    return [key if key and key not in own[:place] else next(spare, "") for place, key in enumerate(own)]
