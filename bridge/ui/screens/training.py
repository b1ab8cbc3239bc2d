"""The Training Bay: one pool of successes, and everyone's next die."""

from bridge.model.commands import Drill, SetPlan, Train
from bridge.model.errors import Refusal
from bridge.model.text import counted
from bridge.model.voyage import Aim
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import draw_strip
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.menu import Item, stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import training
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.panels.sheets import CREW, short_name
from bridge.ui.screens.bay import Bay
from bridge.ui.session import Session
from bridge.ui.shell import Shell

_SKILL_ROWS = 13
_FURTHEST_GOAL = 12


class Training(Bay):
    name = "training"

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._who = session.seat
        self._beyond = 0
        """How far the planner's goal lies past the next die."""

    @property
    def who(self) -> str:
        return self._who if self._who in self.view.officers else CREW

    @property
    def settings(self) -> str:
        return self.who

    @property
    def _step(self) -> voyage.Step:
        return self._steps(self.who)[self.selected]

    @property
    def _goal(self) -> Aim:
        step = self._step
        return Aim(step.who, step.skill, step.level + 1 + (step.due is not None) + self._beyond)

    @property
    def _is_drill_next(self) -> bool:
        return not self.view.training_pool and not self.board.remember("drill", lambda: self.barred(Drill()))

    def _steps(self, who: str) -> list[voyage.Step]:
        return self.board.remember(("steps", who), lambda: voyage.steps(self.view, who))

    def menu(self) -> list[Item]:
        if self._is_drill_next:
            return [self.item("", Drill(), detail="The pool is empty: run a drill to fill it.")] * len(
                self._steps(self.who)
            )
        return [self.item("", Train(step.who, step.skill), detail=self._offer(step)) for step in self._steps(self.who)]

    def _offer(self, step: voyage.Step) -> str:
        owed, pool = max(0, step.price - step.paid), self.view.training_pool
        if owed > pool:
            return f"Spend all {pool} toward {step.skill.title()} {step.level + 1}d. Part payment is kept."
        return f"Spend {owed} of {pool} to finish paying for {step.skill.title()} {step.level + 1}d."

    def _planner(self) -> str:
        try:
            estimate = voyage.estimate(self.view, self._goal)
        except Refusal as limit:
            return f"Goal {self._goal.level}d: {limit}"
        turns = f"about {counted(estimate.turns, 'turn')}" if estimate.turns else "at once"
        return f"Goal {self._goal.level}d: {turns}, for {counted(estimate.successes, 'success', 'successes')}."

    def draw(self, canvas: Canvas) -> None:
        view, button, caption, is_small = self.view, self.button, self.shell.keymap.caption, is_compact(canvas)
        hints = [button("confirm", "Drill" if self._is_drill_next else "Spend", "active"), button("right", "Who")]
        hints += [button("more", "Goal"), button("plan", "Plan"), button("remove", "Drop"), button("wait", "Turn")]
        strip, area = self.draw_bay(canvas, hints).split_top(1, gap=not is_small)
        pupils = [(short_name(who), action("pupil", who)) for who in (CREW, *view.officers)]
        draw_strip(canvas, strip, pupils, [CREW, *view.officers].index(self.who))
        if is_small:
            upper, lower = area.split_top(_SKILL_ROWS)
            (skills, side), (plan, coming) = upper.split_left(38, gap=1), lower.split_left(38, gap=1)
            step, drill = side.split_top(7)
            training.draw_skills(canvas, skills, view, self._steps(self.who), self.selected)
        else:
            drill, coming, step, plan = self._draw_wide(canvas, area)
        planner = self.board.remember(self._goal, self._planner)
        training.draw_step(canvas, step, view, self._step, planner)
        training.draw_plan(canvas, plan, view, caption("plan"))
        training.draw_coming(canvas, coming, view)
        if drilled := [beat for beat in self.board.beats if beat.is_fresh and beat.roll.title == "Drill"]:
            draw_beat(canvas, drill, view, drilled[0], self.shell.progress)
        else:
            training.draw_drill(canvas, drill, view, caption("drill"))

    def _draw_wide(self, canvas: Canvas, area: Rect) -> tuple[Rect, Rect, Rect, Rect]:
        """The crew beside an officer. Returns the room for the drill, the dice on their way, the step and the plan."""
        left, right = area.columns(2, gap=3)
        officer = next(iter(self.view.officers), None) if self.who == CREW else self.who
        for column, who in ((left, CREW), (right, officer)):
            if who:
                selected = self.selected if who == self.who else None
                below = training.draw_skills(canvas, column, self.view, self._steps(who), selected).below(1)
                left, right = (below, right) if who == CREW else (left, below)
        return *left.split_top(max(9, left.height * 3 // 5), gap=1), *right.split_top(7, gap=1)

    def do_select(self, place: int) -> None:
        super().do_select(place)
        self._beyond = 0

    def do_pupil(self, who: str) -> None:
        self._who = who
        self.do_select(self.selected)

    async def do_skill(self, who: str, place: int) -> None:
        if who == self.who:
            await self.do_pick(place)
        else:
            self._who = who
            self.do_select(place)

    def do_goal(self, aim: Aim) -> None:
        self._who = aim.who
        self.do_select([step.skill for step in self._steps(aim.who)].index(aim.skill))
        self._beyond = max(0, aim.level - self._goal.level)

    def do_right(self) -> None:
        self._turn(1)

    def do_left(self) -> None:
        self._turn(-1)

    do_next, do_previous = do_right, do_left

    def do_more(self) -> None:
        self._beyond = min(_FURTHEST_GOAL, self._beyond + 1)

    def do_less(self) -> None:
        self._beyond = max(0, self._beyond - 1)

    async def do_drill(self) -> None:
        await self.send(Drill())

    async def do_plan(self) -> None:
        """A goal that is in the plan already goes to its head."""
        goal, others = self._goal, self._other_goals()
        await self.send(SetPlan((goal, *others) if goal in self.view.plan else (*others, goal)))

    async def do_remove(self) -> None:
        if (others := self._other_goals()) == self.view.plan:
            raise Refusal("The plan has no goal for this skill: select one that is marked with a star.")
        await self.send(SetPlan(others))

    def _other_goals(self) -> tuple[Aim, ...]:
        return tuple(aim for aim in self.view.plan if (aim.who, aim.skill) != (self.who, self._step.skill))

    def _turn(self, step: int) -> None:
        pupils = [CREW, *self.view.officers]
        self.do_pupil(pupils[stepped(pupils.index(self.who), step, len(pupils))])
