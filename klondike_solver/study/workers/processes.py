"""Worker processes on this machine.

Threads would do for verdicts alone, but whole lines, scores and users' players spend much of their
time in Python. The pools of libraries cost more, and either run the caller's script again or leave
processes behind. docs/development/measurements.md has both.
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

_Process = subprocess.Popen[bytes]


class WorkerDiedError(KlondikeError):
    """Its argument is how the process ended: `signal 9`, or `status 1`."""

    def __str__(self) -> str:
        if self.args[0].startswith("status"):
            return f"a worker ended unexpectedly, with {self.args[0]}"
        return (
            f"a worker was killed by {self.args[0]}. If the machine ran out of memory, "
            "use fewer jobs or a lower memory limit"
        )


class Processes:
    """A pool of up to `most` processes, each started when there is first work for it."""

    chunk_seconds = 0.04

    def __init__(self, job: Job, most: int) -> None:
        self._job = job
        self._most = most
        self._started: list[_Process] = []
        self._idle: list[_Process] = []
        self._inbox = queue.SimpleQueue[tuple[_Process, Report | None, bool]]()

    def has_room(self) -> bool:
        return bool(self._idle) or len(self._started) < self._most

    def send(self, chunk: Chunk) -> None:
        _write(self._idle.pop() if self._idle else self._start(), chunk)

    def receive(self, timeout: float) -> Report | None:
        try:
            process, report, is_idle = self._inbox.get(timeout=timeout)
        except queue.Empty:
            return None
        if report is None:
            process.kill()
            status = process.wait()
            raise WorkerDiedError(f"signal {-status}" if status < 0 else f"status {status}")
        if is_idle:
            self._idle.append(process)
        return report

    def close(self) -> None:
        for process in self._started:
            process.kill()
        for process in self._started:
            process.wait()
            assert process.stdin
            with suppress(OSError):
                process.stdin.close()

    def _start(self) -> _Process:
        with _interrupts_held():
            process = subprocess.Popen(
                [sys.executable, "-P", "-c", _WORKER_PROGRAM, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # NumPy would start a thread for each core in each worker, and never use them.
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            )
            self._started.append(process)
            threading.Thread(target=self._listen, args=[process], daemon=True).start()
        _write(process, self._job)
        return process

    def _listen(self, process: _Process) -> None:
        """Pass on its reports, and then None when it has died."""
        assert process.stdout
        try:
            with process.stdout, suppress(EOFError, pickle.UnpicklingError):
                while True:
                    report, is_idle = pickle.load(process.stdout)
                    self._inbox.put((process, report, is_idle))
        finally:
            self._inbox.put((process, None, True))


def _write(process: _Process, message: object) -> None:
    assert process.stdin
    data = pickle.dumps(message)
    with suppress(OSError):  # If it has died, its listener says so.
        process.stdin.write(data)
        process.stdin.flush()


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
