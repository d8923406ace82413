"""Solving many deals: here, on every core, or on a cluster, always with the same results."""

import operator
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import TypeVar, get_args

from ..game.deal import Deal
from ..game.errors import InputError
from ..game.rules import Rules
from ..solver.limits import Limits
from ..solver.result import Goal, Result
from ..solver.solve import solve
from ..solver.warmup import is_compiled, warm_up
from .chunks import Crew, share_out
from .processes import Processes, count_cores
from .seeds import Seeds

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Mapper = Callable[[Iterable[Task]], Iterator[list[Answer]]]
"""From tasks to their answers, in order and in lists. An empty list means still working."""

MOST_JOBS = 1024


@dataclass(frozen=True, kw_only=True)
class Workers:
    """Where to solve: `jobs` processes (None: one a core; 1: this one), or a Dask cluster."""

    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise InputError(f"the number of jobs must be 1 to {MOST_JOBS}, not {self.jobs}")
        if self.jobs is not None and self.scheduler is not None:
            raise InputError("give either jobs or a scheduler: a cluster uses all its workers")

    @property
    def solves_here(self) -> bool:
        return self.scheduler is None and (self.jobs or count_cores()) == 1

    @property
    def needs_search_here(self) -> bool:
        """Will this process load the compiled search, to use it or to compile it for others?"""
        return self.solves_here or (self.scheduler is None and not is_compiled())

    @contextmanager
    def hire(self, job: Callable[[Task], Answer]) -> Iterator[Mapper[Task, Answer]]:
        """A function that does `job` to some tasks. Leaving the block stops the workers."""
        crew = self._crew(job)
        if crew is None:
            yield lambda tasks: ([job(task)] for task in tasks)
        else:
            with closing(crew):
                yield lambda tasks: share_out(crew, tasks)

    def _crew(self, job: Callable[[Task], Answer]) -> Crew | None:
        if self.solves_here:
            return None
        if self.scheduler is not None:
            from .cluster import Cluster

            return Cluster(job, self.scheduler)
        if not is_compiled():
            warm_up()  # Or each worker would compile the search for itself.
        return Processes(job, self.jobs or count_cores())


@dataclass(frozen=True, kw_only=True)
class Question:
    """What is asked of every deal. A seed stands for its deal, so that workers do the dealing."""

    optimize: Goal
    partial: bool
    limits: Limits
    dealer: str

    def answer(self, task: tuple[Deal | int, Rules | None]) -> Result:
        deal, rules = task
        if not isinstance(deal, Deal):
            deal = Deal.from_seed(deal, self.dealer)
        result = solve(
            deal, rules, optimize=self.optimize, partial=self.partial, limits=self.limits
        )
        if result.stopped_by == "interrupt":
            raise KeyboardInterrupt
        return result


def default_goal(rules: Rules | None) -> Goal:
    return "score" if rules and rules.system.is_money else "none"


def solve_many(
    deals: Iterable[Deal | int],
    rules: Rules | None = None,
    *,
    optimize: Goal | None = None,
    partial: bool = False,
    limits: Limits = Limits(),  # noqa: B008
    dealer: str = "native",
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """A result for each deal, in order. An integer is a seed of `dealer`.

    `deals` is read only a little ahead, so it may be endless. Without `rules`, each deal has its
    default ones. `optimize` defaults to "none", or to "score" under Vegas. The work is done by
    `jobs` processes (by default one a core; 1 means this process), or by the Dask cluster at
    `scheduler`. It stops when the iterator is closed or dropped. Ctrl-C raises KeyboardInterrupt.
    """
    workers = Workers(jobs=jobs, scheduler=scheduler)
    if optimize is not None and optimize not in get_args(Goal):
        raise InputError(f"the goal must be one of {get_args(Goal)}, not {optimize!r}")
    if isinstance(deals, Seeds):
        dealer, deals = deals.dealer, deals.numbers()
    goal = optimize or default_goal(rules)
    question = Question(optimize=goal, partial=partial, limits=limits, dealer=dealer)
    tasks = ((_deal_or_seed(deal), rules) for deal in deals)

    def results() -> Generator[Result, None, None]:
        with workers.hire(question.answer) as answer_all:
            for answers in answer_all(tasks):
                yield from answers

    return results()


def _deal_or_seed(deal: Deal | int) -> Deal | int:
    """NumPy's integers are welcome, but would overflow in a dealer."""
    return deal if isinstance(deal, Deal | int) else operator.index(deal)
