"""What the user sees while waiting: the one-off compilation, and a long search."""

import gc
import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, nullcontext
from functools import cache
from time import monotonic
from typing import Self

from ..solver.warmup import Part, is_compiled, warm_up
from ..views.words import counted
from .console import announce, is_terminal, note
from .request import current_request
from .status import Status

_COMPILING = "Compiling the search for this machine. This happens once, and takes under a minute."
_POLL_SECONDS = 0.1
_QUIET_SECONDS = 1.0
_LOG_EVERY_SECONDS = 10.0


@cache
def ensure_compiled(*parts: Part) -> None:
    """Load the search, or compile it and say so. Ctrl-C ends the process at once.

    Call it before opening anything that would need closing.
    """
    only_loading = is_compiled(*parts)
    if not only_loading:
        announce(_COMPILING)
    request = current_request()
    outcome: Future[None] = Future()

    def compile_search() -> None:
        try:
            with (
                _without_linear_algebra(),
                _garbage_uncollected() if only_loading else nullcontext(),
            ):
                warm_up(*parts)
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)

    # The compiler is deaf to Ctrl-C for seconds at a time, and its loader can swallow one whole.
    compiler = threading.Thread(target=compile_search, daemon=request is None)
    try:
        compiler.start()
        while compiler.is_alive() and not (request and request.cancel.is_set()):
            compiler.join(_POLL_SECONDS)
    except KeyboardInterrupt:
        note("Interrupted.")
        # An orderly exit would free the compiler's memory while that thread is still using it.
        os._exit(Status.INTERRUPTED)
    if not outcome.done():
        raise KeyboardInterrupt  # The request is cancelled. The compiler goes on, for the next.
    outcome.result()


@contextmanager
def _without_linear_algebra() -> Iterator[None]:
    """Numba imports SciPy's if it is installed, which is slow, and no search uses it."""
    name = "scipy.linalg"
    if name in sys.modules:
        yield
        return
    sys.modules[name] = None  # type: ignore[assignment]  # This makes the import fail.
    try:
        yield
    finally:
        sys.modules.pop(name, None)


@contextmanager
def _garbage_uncollected() -> Iterator[None]:
    """What Numba loads lasts as long as the process, so sweeping it, now or at exit, is waste."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class StatusLine:
    """News of a long wait, on standard error. A short wait shows nothing.

    A terminal gets one line, redrawn and finally erased. A log gets a line now and then. A request
    to the server gets nothing: once its `cancel` is set, the next update acts as Ctrl-C.
    """

    def __init__(self) -> None:
        request = current_request()
        self.cancel = request.cancel if request else None
        self._redraws = request is None and is_terminal(sys.stderr)
        self._started = monotonic()
        self._due = self._started + (_QUIET_SECONDS if self._redraws else _LOG_EVERY_SECONDS)
        self._width = 0

    def update(self, text: str) -> None:
        if self.cancel and self.cancel.is_set():
            raise KeyboardInterrupt
        if self.cancel or monotonic() < self._due:
            return
        if self._redraws:
            # A line that wraps cannot be redrawn.
            self._draw(text[: _terminal_width() - 1])
        else:
            note(text)
            self._due = monotonic() + _LOG_EVERY_SECONDS

    def count_nodes(self, nodes: int) -> None:
        seconds = monotonic() - self._started
        self.update(f"Searching: {seconds:.0f} s, {counted(nodes, 'node')}. Ctrl-C stops.")

    def clear(self) -> None:
        if self._width:
            self._width = max(self._width, min(self._width + len("^C"), _terminal_width() - 1))
            self._draw("")

    def _draw(self, text: str) -> None:
        sys.stderr.write(f"\r{text:{self._width}}" + ("" if text else "\r"))
        sys.stderr.flush()
        self._width = max(self._width, len(text)) if text else 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()


def _terminal_width() -> int:
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:
        return 80
