"""Extended tasks: each pass marks Impact, breakthroughs fall at half and three quarters, and a full track finishes."""

from msgspec.structs import replace

from bridge.model.dice import Term
from bridge.model.roll import Roll
from bridge.model.scenario import ExtendedTask, Track
from bridge.model.text import counted
from bridge.rules.interface.dice import Spend
from bridge.rules.interface.tracks import Tracks
from bridge.rulesets.d20.dice import SHIP

# A track is finished when it has this many breakthroughs: the two on the way, and its end.
STAGES = 3
# A first-edition task's track is from this to that many times its Magnitude.
_SHORTEST, _LONGEST = 3, 5
MORE = Spend("more", "+1 Impact", 2)
NEXT_IMPACT = 2
_SOFTEN = Spend("soften", "Breakthrough: -1 Resistance, not Difficulty", 0)
_PRESS = Spend("press", f"Breakthrough: +{NEXT_IMPACT} to the next Impact, not -1 Difficulty", 0)
RESHAPE = Spend("reshape", "Breakthrough: a trait, not -1 Difficulty", 0, asks="Trait")


def _passed_lines(track: Track, marked: int) -> int:
    length = track.task.work
    return (2 * marked >= length) + (4 * marked >= 3 * length)


class ImpactTracks(Tracks):
    work = "Impact"
    figures = {"length": "work", "resistance": "resistance", "difficulty": "difficulty"}
    takes_mishaps = True

    def begun(self, task: ExtendedTask) -> Track:
        """A pass marks about two thirds as much as it does in first edition."""
        length = min(max(2 * task.work // 3, _SHORTEST * task.magnitude), _LONGEST * task.magnitude, 99)
        return Track(replace(task, work=length, magnitude=STAGES))

    def lengthened(self, task: ExtendedTask, steps: int) -> ExtendedTask:
        return replace(task, work=task.work + _SHORTEST * steps)

    def revised(self, was: Track, task: ExtendedTask) -> Track:
        return self.advance(replace(was, task=replace(task, magnitude=STAGES), boost=0), 0)

    def difficulty(self, track: Track) -> int:
        return max(0, track.task.difficulty - max(0, _passed_lines(track, track.work) - track.traded))

    def breakthroughs(self, track: Track, work: int) -> int:
        return _passed_lines(track, track.work + work) - _passed_lines(track, track.work)

    def advance(self, track: Track, work: int) -> Track:
        marked = min(track.task.work, track.work + work)
        reached = track.task.magnitude if marked == track.task.work else _passed_lines(track, marked)
        return replace(track, work=marked, breakthroughs=reached, boost=0)

    def progress(self, track: Track) -> str:
        return f"Impact {track.work}/{track.task.work}, breakthroughs {_passed_lines(track, track.work)}/2"

    def to_go(self, track: Track) -> int:
        return track.task.work - track.work

    def counted(self, count: int) -> str:
        return f"{count} Impact"

    def promise(self, track: Track, work: int) -> str:
        if track.work + work >= track.task.work:
            return f"{work} Impact, which finishes it"
        count = self.breakthroughs(track, work)
        return f"{work} Impact, {counted(count, 'breakthrough') if count else 'no breakthrough'}"


TRACKS = ImpactTracks()


def impact_terms(track: Track, roll: Roll) -> tuple[Term, ...]:
    """The Department is the leader's or the helping ship's, whichever is higher."""
    check = roll.planned.check
    department = max(each.numbers[1] for each in (check.leader, *(h for h in check.helpers if h.name == SHIP)))
    added = department + roll.planned.effects.get("impact", 0) + track.boost + roll.spent.count("more")
    lost = min(added - 1, track.task.resistance + roll.result.mishaps)
    return (("Impact", added), ("less Resistance and Complications", -lost))


def impact(track: Track, roll: Roll) -> int:
    return sum(amount for _, amount in impact_terms(track, roll))


def _trades(roll: Roll) -> int:
    return sum(roll.spent.count(spend.key) for spend in (_SOFTEN, _PRESS, RESHAPE))


def spends(track: Track, roll: Roll) -> list[Spend]:
    marked = impact(track, roll)
    if track.work + marked >= track.task.work:
        return []
    if TRACKS.breakthroughs(track, marked) <= _trades(roll):
        return [MORE]
    is_resisted = track.task.resistance > roll.spent.count(_SOFTEN.key)
    return [MORE, _SOFTEN, _PRESS, RESHAPE] if is_resisted else [MORE, _PRESS, RESHAPE]


def suggested(track: Track, roll: Roll, free: int, most: int) -> list[str]:
    """Impact is dear, so it is bought only to finish, or with what would be lost."""
    missing = track.task.work - track.work - impact(track, roll)
    if missing <= 0:
        return []
    if missing <= min(2, most // MORE.price):
        return [MORE.key] * missing
    is_easy = not TRACKS.difficulty(track) and _PRESS in spends(track, roll)
    return [MORE.key] * min(missing, free // MORE.price) + ([_PRESS.key] if is_easy else [])


def traded(track: Track, roll: Roll) -> Track:
    """The track, once it is marked, with what its breakthroughs were traded for."""
    if not (count := _trades(roll)) or track.finished:
        return track
    task = replace(track.task, resistance=track.task.resistance - roll.spent.count(_SOFTEN.key))
    return replace(track, task=task, traded=track.traded + count, boost=NEXT_IMPACT * roll.spent.count(_PRESS.key))
