"""The words that a Talent is written in, and the sentence that any Talent makes."""

from bridge.model.sheets import Ability
from bridge.model.talents import Adjustment, Talent
from bridge.model.text import counted, listed

# What a Talent can do, beyond an adjustment. A rule set reads those that its game has.
EFFECTS = {
    # To the dice
    "first-die-free": "the first extra die is free",
    "reroll-ship": "the ship's die can be the one re-rolled",
    "successes": "{n:+} to the successes",
    "easier-to-1": "Difficulty -{n}, but not below 1",
    "rival-harder": "the other side's Difficulty {n:+}",
    "ignore-complications": "ignores {n} of the Complications",
    "double-critical": "a die at or under twice the Department is critical",
    "if-better": "only where that rating is the higher",
    "lends": "lends the owner's Department and a Focus",
    "assists": "the owner assists",
    "ship-helps": "the ship assists with Computers + Command",
    "ship-dice": "the ship rolls {n} more",
    "free-aim": "picking the system is no harder",
    "at-cost": "a failure can succeed at a cost",
    "strain": "takes the old Difficulty as Stress",
    "refund-power": "a challenge die is rolled for each Power spent, and each Effect returns one",
    # To what a pass does
    "damage": "damage {n:+}",
    "impact": "Impact {n:+}",
    "work-per-effect": "Work {n:+} for each Effect",
    "vicious": "the attack is Vicious {n}",
    "intense": "the attack is Intense",
    "more": "each point spent on it gives {n} more",
    "cheaper": "the spend “{subject}” costs {n} less",
    "temporary": "the repair lasts only until the fight ends",
    "bonus": "{n} bonus Momentum",
    "bonus-die": "a challenge die gives bonus Momentum, and an Effect adds 1 Threat",
    "another-target": "it also takes hold on another enemy",
    "stronger": "its strength is {n} greater",
    # By itself
    "bank": "the pool gains {n}",
    "questions": "{n} more to ask the GM",
    "calms": "the ally with most Stress loses {n}",
    "patches": "a damaged system is patched",
    "trait": "creates the trait “{subject}”",
    "probe": "enemies in sight are identified, and their intent read, for two rounds",
    # At all times
    "cloak": "the ship can cloak",
    "parties": "{n} more damage-control party",
    "strike": "gives the unarmed strike “{subject}”, rated {n}",
}
# What a Talent's `orders`, `needs` and `unless` can name, beyond the key of an order and the topic of a trial.
CIRCUMSTANCES = {
    "roll": "a task outside the ship's orders",
    "order": "a ship's order",
    "drill": "a drill",
    "task": "an extended task",
    "attack": "an attack",
    "melee": "a melee attack",
    "unarmed": "an unarmed attack",
    "strike": "its own strike",
    "aid": "first aid",
    "opposed": "an opposed roll",
    "salvo": "a salvo",
    "aimed": "a shot at a chosen system",
    "warping": "a move at warp",
    "combat": "a fight",
    "first-round": "a fight's first round",
    "enemy-opens": "a fight that the enemy opens",
    "bought": "a bought die",
    "bought-momentum": "a die bought with Momentum",
    "bought-threat": "a die bought with Threat",
    "focus": "a Focus",
    "unnamed-focus": "a Focus that was not named",
    "breached": "a breach in the system that it uses",
}
_WHOSE = {
    "own": "",
    "assisted": " that the owner assists",
    "allies": " by any officer",
    "others": " by another officer",
}
_TRIGGERS = {
    "roll": "On {roll}",
    "pass": "On passing {roll}",
    "failure": "On failing {roll}",
    "spend": "On the spend “{subject}”",
    "determination": "On spending Determination",
    "encounter": "As a fight begins",
    "journey": "Every other turn of a journey",
    "action": "At will",
    "always": "",
}

# Modules, prototypes and a mission's edges name these.
ABILITIES: dict[Ability, Talent] = {
    "cloak": Talent("Cloak", "the ship can cloak", when="always", effects={"cloak": 1}),
    "medics": Talent("Medics", "medics are posted as a fight begins", when="encounter", gains={"braced": 1}),
    "probe": Talent(
        "Probe",
        "enemies in sight are identified, and their intent read, for a fight's first two rounds",
        when="encounter",
        effects={"probe": 1},
    ),
    "armour": Talent("Armour", "the shields begin a fight modulated by 2", when="encounter", gains={"modulated": 2}),
    "escort": Talent("Escort", "the ship begins a fight evasive", when="encounter", gains={"evasive": 1}),
    "ambush": Talent("Ambush", "the ship begins a fight with an advantage", when="encounter", gains={"advantage": 1}),
    "party": Talent("Party", "one more damage-control party", when="always", effects={"parties": 1}),
    "fabricator": Talent(
        "Fabricator", "makes a supply every other turn of a journey", when="journey", gives={"supplies": 1}
    ),
}


def _title(key: str) -> str:
    return key.replace("-", " ").title()


def _amounts(amounts: dict[str, int]) -> str:
    return listed([f"{amount} {_title(key)}" for key, amount in amounts.items()])


def _adjusts(adjustment: Adjustment) -> list[str]:
    dice = counted(abs(adjustment.free_dice), "die", "dice")
    phrases = (
        (adjustment.free_dice, f"{dice} {'more' if adjustment.free_dice > 0 else 'fewer'}"),
        (
            adjustment.rerolls,
            f"re-roll {'any dice' if adjustment.rerolls >= 5 else counted(adjustment.rerolls, 'die', 'dice')}",
        ),
        (adjustment.difficulty, f"Difficulty {adjustment.difficulty:+}"),
        (adjustment.challenge_dice, f"challenge dice {adjustment.challenge_dice:+}"),
        (adjustment.bonus_momentum, f"{adjustment.bonus_momentum} bonus Momentum"),
        (adjustment.attribute, f"use {adjustment.attribute.title()}"),
        (adjustment.discipline, f"use {adjustment.discipline.title()}"),
        (adjustment.focus, "a Focus applies"),
    )
    return [phrase for applies, phrase in phrases if applies]


def _raised(key: str, by: int | str) -> str:
    if isinstance(by, int):
        return f"{_title(key)} {by:+}"
    if by == key:
        return f"{_title(key)} is doubled"
    return f"{_title(key)} equals {_title(by[1:])}" if by.startswith("=") else f"{_title(key)} + {_title(by)}"


def does(talent: Talent) -> str:
    """One clause's effects, in a few words."""
    phrases = [
        *_adjusts(talent.adjustment),
        *(EFFECTS[key].format(n=n, subject=talent.subject) for key, n in talent.effects.items()),
        *(f"{_title(key)} {amount:+}" for key, amount in talent.gives.items()),
        *(f"the ship is {key}" for key in talent.gains),
        *(_raised(key, by) for key, by in talent.raises.items()),
    ]
    return ", ".join(phrases) or talent.text.rstrip(".")


def price_text(talent: Talent) -> str:
    return _amounts(talent.price)


def _clause(talent: Talent) -> str:
    def named(keys: tuple[str, ...]) -> str:
        return " or ".join(CIRCUMSTANCES.get(key, f"`{key}`") for key in keys)

    roll = named(talent.orders) or "a task"
    roll += _WHOSE[talent.whose]
    conditions = (
        (True, _TRIGGERS[talent.when].format(roll=roll, subject=talent.subject)),
        (talent.using, f"using {' or '.join(map(_title, talent.using))}"),
        (talent.needs, f"with {listed([named((key,)) for key in talent.needs])}"),
        (talent.unless, f"but not with {named(talent.unless)}"),
        (talent.situation, talent.situation),
        (talent.price, f"for {price_text(talent)}"),
        (talent.limit, f"once a {talent.limit}"),
        (
            talent.chance,
            "on an Effect" if talent.chance == "effect" else f"on a d20 at or under {_title(talent.chance)}",
        ),
    )
    condition = ", ".join(phrase for applies, phrase in conditions if applies and phrase)
    text = f"{condition}: {does(talent)}" if condition else does(talent)
    text += f"; otherwise {_amounts(talent.otherwise)}" if talent.otherwise else ""
    return f"{text[:1].upper()}{text[1:]}."


def describe(talent: Talent) -> str:
    """Its own text, if it has any, or else what its data says."""
    return talent.text or ("" if talent.is_text else " ".join(map(_clause, talent.clauses)))
