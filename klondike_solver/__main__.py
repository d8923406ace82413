"""The `klondike` program, in a process of its own."""

import atexit
import gc
import os
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def run() -> None:
    # Most of a short command's objects are its modules. Looking for garbage among them, as they
    # load and again at the exit, would take a fifth of its time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if not any(word.startswith("--player") for word in sys.argv):  # It may be a user's own.
        # NumPy would start a thread on each core, for linear algebra that nothing here uses.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .cli.main import main

    main(prog_name="klondike")


if __name__ == "__main__":
    run()
