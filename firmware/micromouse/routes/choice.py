"""After an exploration: its pruned path, and the route that the second run will drive."""

from micromouse.clock import Clock
from micromouse.maze.buffers import TO_GOAL
from micromouse.maze.flood import Flood
from micromouse.maze.record import prune
from micromouse.maze.survey import HOPED, SURE, Survey
from micromouse.routes.shortest import shortest_route
from micromouse.run import Run
from micromouse.settings import FASTEST, SHORTEST, Settings
from micromouse.strategies import SNAIL


def choose_route(run: Run, survey: Survey, settings: Settings, speed: str, clock: Clock) -> None:
    """Fill in `pruned`, `route` and `proved`, for a run that has reached its goal."""
    swept_to = (run.record[run.goal_step],) if run.strategy == SNAIL else ()
    run.route_kind = settings.route
    run.route = run.pruned = prune(run.record, run.goal_step)
    flood = Flood(survey, SURE, TO_GOAL)
    flood.spread(swept_to or survey.goals(SURE))
    if settings.route == SHORTEST:
        run.route = shortest_route(flood) or run.pruned
    elif settings.route == FASTEST:
        from micromouse.routes.fastest import FastestPlanner  # large, and not always needed

        run.route = FastestPlanner(survey, settings, speed, clock).plan(flood) or run.pruned
    flood.view = HOPED
    flood.spread(survey.goals(HOPED))
    run.proved = not swept_to and flood.distance[run.course.start] == len(run.route) - 1
