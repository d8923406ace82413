"""Worker processes on this machine.

Threads would do for verdicts alone, but whole lines, scores and other people's players spend much
of their time in Python (docs/benchmarks.md). Nor would `multiprocessing` do, which either forks a
process that may have threads, or runs the caller's script again.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ...game.errors import KlondikeError
from .chunks import Chunk, Job, Report

# Ctrl-C reaches every process in the terminal, and is the parent's to deal with.
_WORKER_PROGRAM = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from {__package__}.worker import serve
serve()
"""

_Inbox = queue.SimpleQueue[tuple["_Worker", Report | None, bool]]


class WorkerDiedError(KlondikeError):
    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status

    def __str__(self) -> str:
        if self.status < 0:
            return (
                f"a worker was killed by signal {-self.status}. If the machine ran out of memory, "
                "use fewer jobs or a lower memory limit"
            )
        return f"a worker ended unexpectedly, with status {self.status}"


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Processes:
    """A crew of up to `most` processes, each started when there is first work for it."""

    chunk_seconds = 0.04

    def __init__(self, job: Job, most: int) -> None:
        self._job = job
        self._most = most
        self._workers: list[_Worker] = []
        self._idle: list[_Worker] = []
        self._inbox: _Inbox = queue.SimpleQueue()

    def has_room(self) -> bool:
        return bool(self._idle) or len(self._workers) < self._most

    def send(self, chunk: Chunk) -> None:
        if not self._idle:
            with _interrupts_held():
                self._workers.append(_Worker(self._inbox))
            self._workers[-1].send(self._job)
            self._idle.append(self._workers[-1])
        self._idle.pop().send(chunk)

    def receive(self, timeout: float) -> list[Report]:
        reports: list[Report] = []
        with suppress(queue.Empty):
            while True:
                worker, report, is_last = self._inbox.get(timeout=0 if reports else timeout)
                if report is None:
                    worker.process.kill()
                    raise WorkerDiedError(worker.process.wait())
                reports.append(report)
                if is_last:
                    self._idle.append(worker)
        return reports

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        for worker in self._workers:
            worker.release()


class _Worker:
    """A process, and a thread that passes on its reports, and None when it has died."""

    def __init__(self, inbox: _Inbox) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER_PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # NumPy would start a thread for each core in each worker, and never use them.
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
        )
        assert self.process.stdin
        assert self.process.stdout
        self._orders, self._reports = self.process.stdin, self.process.stdout
        threading.Thread(target=self._listen, args=[inbox], daemon=True).start()

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        with suppress(OSError):  # If it has died, the listener says so.
            self._orders.write(data)
            self._orders.flush()

    def release(self) -> None:
        self.process.wait()
        with suppress(OSError):
            self._orders.close()

    def _listen(self, inbox: _Inbox) -> None:
        try:
            with self._reports, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    report, is_last = pickle.load(self._reports)
                    inbox.put((self, report, is_last))
        finally:
            inbox.put((self, None, True))


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started meanwhile inherits this, so Ctrl-C cannot catch it half started."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
