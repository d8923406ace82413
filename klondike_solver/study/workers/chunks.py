"""Work shared out in chunks, and its answers put back in order.

Most deals take under a millisecond and a few take a minute. So chunks are sized by the time that
the last ones took, a worker hands back the tasks that wait behind a slow one, and the others run
ahead of it until their answers fill a buffer.
"""

import heapq
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

Job = Callable[[Any], Any]

BUFFER_BYTES = 128 * 2**20
_MOST_TASKS_IN_A_CHUNK = 1024
_BYTES_TO_HOLD_A_REPORT = 400
_TICK_SECONDS = 0.25


def answers_to(job: Job, tasks: Iterable[Any]) -> Iterator[Any]:
    """One by one. A job that gains by seeing several tasks at once has a `map` of its own."""
    return job.map(tasks) if hasattr(job, "map") else map(job, tasks)


class Chunk(NamedTuple):
    """Consecutive tasks. `first` is the place of the first among all the tasks."""

    first: int
    tasks: Sequence[Any]


class Report(NamedTuple):
    """The answers to `done` tasks from `first` on, pickled, as they take less room that way.

    `error` is what the task after them raised. `returned` holds tasks for someone else to do.
    """

    first: int
    done: int
    answers: bytes
    seconds: float
    returned: Chunk | None = None
    error: Exception | None = None


class Crew(Protocol):
    """Workers who all do one job."""

    chunk_seconds: float
    """How long a chunk must last to be worth sending."""

    def has_room(self) -> bool: ...

    def send(self, chunk: Chunk) -> None: ...

    def receive(self, timeout: float) -> list[Report]:
        """The reports that have come, waiting this long for one."""

    def close(self) -> None: ...


class _Backlog:
    """The tasks still to send. Those handed back go first, as the output waits for them."""

    def __init__(self, tasks: Iterable[Any]) -> None:
        self._fresh = iter(tasks)
        self.returned: list[Chunk] = []
        self.taken = 0
        self.is_exhausted = False
        self.error: Exception | None = None

    def take_returned(self, size: int) -> Chunk:
        first, tasks = heapq.heappop(self.returned)
        if len(tasks) > size:
            heapq.heappush(self.returned, Chunk(first + size, tasks[size:]))
        return Chunk(first, tasks[:size])

    def take_fresh(self, size: int) -> Chunk:
        tasks = []
        try:
            for _ in range(size):
                tasks.append(next(self._fresh))
        except StopIteration:
            self.is_exhausted = True
        except Exception as error:
            self.is_exhausted, self.error = True, error
        self.taken += len(tasks)
        return Chunk(self.taken - len(tasks), tasks)


def share_out(
    crew: Crew, tasks: Iterable[Any], buffer_bytes: int = BUFFER_BYTES
) -> Generator[list[Any], None, None]:
    """The answers in the tasks' order, a few at a time, and an empty list while waiting.

    An error, of a task or of `tasks` itself, is raised in its turn, after the answers before it.
    """
    backlog = _Backlog(tasks)
    waiting: dict[int, Report] = {}
    held = due = 0
    size = 1
    while True:
        while crew.has_room():
            if backlog.returned:
                crew.send(backlog.take_returned(size))
            elif backlog.is_exhausted or held >= buffer_bytes:
                break
            elif (chunk := backlog.take_fresh(size)).tasks:
                crew.send(chunk)
        if backlog.is_exhausted and due == backlog.taken:
            break
        ready = waiting.pop(due, None)
        if ready:
            held -= _room_for(ready)
            due += ready.done
            yield pickle.loads(ready.answers)
            if ready.error:
                raise ready.error
        reports = crew.receive(0 if ready else _TICK_SECONDS)
        for report in reports:
            if report.returned:
                heapq.heappush(backlog.returned, report.returned)
            if report.done or report.error:
                waiting[report.first] = report
                held += _room_for(report)
                size = _next_size(size, report, crew.chunk_seconds)
        if not ready and due not in waiting:
            yield []
    if backlog.error:
        raise backlog.error


def _room_for(report: Report) -> int:
    return len(report.answers) + _BYTES_TO_HOLD_A_REPORT


def _next_size(size: int, report: Report, wanted_seconds: float) -> int:
    """Head for the size that would have taken the wanted time, by at most a factor of two."""
    ideal = int(report.done * wanted_seconds / max(report.seconds, 1e-6))
    return max(1, size // 2, min(ideal, 2 * size, _MOST_TASKS_IN_A_CHUNK))
