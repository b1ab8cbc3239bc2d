"""Extended tasks: Work fills a track, and breakthroughs finish it."""

from msgspec.structs import replace

from bridge.model.scenario import Track

BREAKTHROUGH_WORK = 5


def difficulty(track: Track) -> int:
    return max(0, track.task.difficulty - track.breakthroughs)


def breakthroughs(track: Track, work: int) -> int:
    """One for 5 or more Work at once, and one for filling the track or working on a full one."""
    return (work >= BREAKTHROUGH_WORK) + (work > 0 and track.work + work >= track.task.work)


def advance(track: Track, work: int) -> Track:
    return replace(
        track,
        work=min(track.task.work, track.work + work),
        breakthroughs=min(track.task.magnitude, track.breakthroughs + breakthroughs(track, work)),
    )
