"""The board of missions, and a mission from its start to its end."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import AcceptMission
from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.model.state import State
from bridge.model.voyage import Assignment, Career, Lead, Mission, Pace
from bridge.rules.character import advances
from bridge.rules.play import Play
from bridge.rules.roster import noted
from bridge.rules.talents.using import renew
from bridge.rules.voyage import ending, incidents, modules, passages, rewards, supplies, training, tuning
from bridge.rules.voyage.conditions import filled, holds, shuffled, tour_facts
from bridge.rules.voyage.faith import faith_moves, shift_faith

NO_MISSIONS = "No missions are on offer. For the stock ones, the referee can `set table stock-missions on`."


def _leads(play: Play) -> list[Lead]:
    """The last chapter offers only the missions written for it. After the arc, the one before it serves."""
    last, chapter = len(play.almanac.chapters), play.state.career.chapter
    facts = tour_facts(play.state)
    leads = [lead for lead in play.almanac.leads if holds(lead.when, facts)]
    finales = [lead for lead in leads if lead.chapters[0] == last]
    if chapter == last and finales:
        return finales
    chapter = min(chapter, max(1, last - 1))
    return [lead for lead in leads if lead.chapters[0] <= chapter <= lead.chapters[1]]


def _mission(play: Play, lead: Lead) -> Mission:
    state, chapters = play.state, play.almanac.chapters

    def between(low: int, high: int, what: str) -> int:
        return low - 1 + play.draw("board", state.turn, state.mission, lead.title, what)(1, high - low + 1)[0]

    beyond = max(0, state.career.chapter - len(chapters))
    danger = chapters[state.career.chapter - 1 - beyond].danger + beyond // 2 + lead.danger
    danger += state.career.missed // tuning.MISSES_PER_DANGER
    danger, distance = max(0, min(tuning.MOST_DANGER, danger)), between(*tuning.DISTANCES, "distance")
    terms = tuning.DIFFICULTY[state.tour.difficulty]
    allowed = max(3, distance // tuning.EXPECTED_PACE + between(*tuning.SLACK, "slack"))
    return Mission(
        lead.title,
        filled(state, lead.text, {}),
        lead.place,
        lead.scenario.replace("{n}", str(between(1, 99_999, "scenario"))),
        distance,
        expires=state.turn + tuning.BOARD_TURNS,
        deadline=state.turn + allowed,
        danger=danger * terms.danger_percent // 100 + terms.danger_added,
        reward=tuning.BASE_REWARD
        + tuning.REWARD_PER_DANGER * lead.danger
        + danger // tuning.DANGER_PER_SUPPLY
        + distance // 10,
        away=lead.away,
    )


def post_board(play: Play) -> None:
    seen, leads = play.state.career.seen, shuffled(play, _leads(play), "board", play.state.mission)
    leads.sort(key=lambda lead: (lead.title in seen, -lead.priority))
    if leads:
        board = tuple(_mission(play, lead) for lead in leads[: tuning.BOARD_SIZE])
        play.emit(ev.BoardPosted(board, modules.new_stock(play)))


def _tell_chapter(play: Play) -> None:
    number = play.state.career.chapter
    for chapter in play.almanac.chapters[number - 1 : number]:
        if play.state.house.stock_missions is not False:
            play.emit(ev.Narrated(filled(play.state, chapter.text, {})))
            passages.tell(play, "chapter")


def as_offered(state: State, mission: Mission) -> Mission:
    """Where nothing expires, a mission's clock starts when it is taken."""
    if state.house.is_on(state.house.idle_limits):
        return mission
    return replace(mission, deadline=mission.deadline + state.turn - (mission.expires - tuning.BOARD_TURNS))


def accept(play: Play, command: AcceptMission) -> None:
    state = play.state
    if state.assignment:
        raise Refusal(f"{state.assignment.mission.title} is still under way: end that mission first.")
    if state.house.stock_missions is False or not state.board:
        raise Refusal(NO_MISSIONS)
    if not 1 <= command.number <= len(state.board):
        raise Refusal(f"Choose a mission from 1 to {len(state.board)}.")
    if not state.officers:
        raise Refusal("The ship has no officers: recruit one first.")
    mission = as_offered(state, state.board[command.number - 1])
    if mission.deadline <= state.turn:
        raise Refusal(f"It is too late for {mission.title}.")
    play.leave_encounter()
    if state.career.chapter == 1:
        # The story waits for this, since a GM's own campaign may never use the board.
        _tell_chapter(play)
    way = f"Reach {mission.place}, {mission.distance} light years off, by turn {mission.deadline}"
    note = f"Mission {state.mission}: {mission.title}. {way}."
    play.emit(ev.AssignmentChanged(Assignment(mission, mission.distance, command.pace), note))
    incidents.note_seen(play, mission.title)
    for name in play.almanac.left_out:
        play.emit(ev.Narrated(f"The file {name} has faults, and is left out: `bridge-console check` names them."))
    play.rules.pools.take_mission(play)


def set_pace(play: Play, pace: Pace) -> None:
    assignment = play.state.assignment
    if not assignment or not assignment.left:
        raise Refusal("The ship is not under way.")
    note = f"The ship goes to {'cruise' if pace == 'cruise' else 'maximum cruise'}."
    play.emit(ev.AssignmentChanged(replace(assignment, pace=pace), note))


def is_its_encounter(state: State, scenario: str) -> bool:
    assignment = state.assignment
    return bool(
        assignment and not assignment.left and not assignment.engaged and assignment.mission.scenario == scenario
    )


def end(play: Play) -> None:
    state, assignment = play.state, play.state.assignment
    if assignment and assignment.result:
        _complete(play, assignment)
    elif assignment:
        miss(play, f"{assignment.mission.title} is abandoned.")
    elif GM in (play.seat, state.house.referee):
        _close(play, f"Mission {state.mission} ends.", resets=True)
        play.emit(ev.CareerChanged(_served(play.state.career)))
        post_board(play)
    else:
        raise Refusal("No mission is under way: take one from the board.")


def _served(career: Career) -> Career:
    return replace(career, since_refit=career.since_refit + 1, advances=0)


def _complete(play: Play, assignment: Assignment) -> None:
    career, mission, won = play.state.career, assignment.mission, assignment.result == "win"
    verdict = {"win": "succeeded", "loss": "failed", "draw": "left unsettled"}[assignment.result or "loss"]
    for officer in play.state.officers.values():
        if officer.station and officer.status != "dead":
            served = replace(officer, missions=officer.missions + 1)
            play.emit(ev.OfficerRevised(noted(play.state, served, f"{mission.title}: {verdict}")))
    passages.make_port(play, "won" if won else "lost")
    supplies.stow(play, mission.reward if won else mission.reward // 2, "the mission's reward")
    _close(play, f"Mission {play.state.mission} ends: {mission.title} {verdict}, and the ship makes port.", resets=True)
    shift_faith(play, faith_moves(play.state.tour)[assignment.result or "loss"], f"{mission.title} {verdict}")
    if not won:
        ending.leave_undone(play, mission.title)
    _next_chapter(play, replace(_served(career), won=career.won + won, lost=career.lost + (not won)), won)
    if not play.state.tour.is_over:
        rewards.make_offer(play)


def miss(play: Play, note: str) -> None:
    """Moves on to the next chapter after a mission is missed or abandoned. Training limits are not reset."""
    house, career = play.state.house, play.state.career
    if assignment := play.state.assignment:
        ending.leave_undone(play, assignment.mission.title)
        passages.make_port(play, "missed")
        _close(play, note, resets=not house.is_on(house.idle_limits))
        if house.is_on(house.morale_drift):
            play.shift_crew(play.state.ship, "morale", -1, "a mission unfinished")
    else:
        play.emit(ev.Narrated(note))
    shift_faith(play, tuning.FAITH["missed"], "a mission missed")
    _next_chapter(play, replace(career, missed=career.missed + 1), won=False)


def _close(play: Play, note: str, resets: bool) -> None:
    play.leave_encounter()
    training.land(play, "crew")
    play.emit(ev.MissionEnded(play.state.mission + 1, resets, note))
    advances.end_mission(play)
    renew(play, "scene", "mission")
    play.rules.pools.end_mission(play, resets)


def _next_chapter(play: Play, career: Career, won: bool) -> None:
    is_last = career.chapter == len(play.almanac.chapters)
    play.emit(ev.CareerChanged(replace(career, chapter=career.chapter + 1)))
    if verdict := ending.verdict(play.state, is_last, won):
        ending.close(play, verdict)
    if not play.state.tour.is_over:
        _tell_chapter(play)
        post_board(play)
