"""What the worker calls: JSON goes in, and JSON comes out after each slice."""

import json
import sys
from importlib import import_module
from pathlib import Path

from ..game.errors import KlondikeError
from ..solver.budget import Budget
from .jobs import SEARCH_MEMORY_MIB, Data, Job

# A module is imported when it is first asked for, so that no screen waits for the others.
_METHODS = {
    "coaching": ("coach", "tell_coach", "join"),
    "solving": ("solve",),
    "playing": ("play", "act"),
    "reviewing": ("review",),
    "files": ("read", "export_game", "export_records", "import_records"),
    "pictures": ("size_picture", "read_picture"),
    "records": ("standings",),
}


def limit_memory() -> None:
    """The worker calls it once, before any task."""
    Budget.most_memory = SEARCH_MEMORY_MIB << 20


def job_for(method: str, params: Data) -> Job:
    """A job that lacks a network, or code for files, pictures or dealers, gets it and starts over.

    So one that changes anything asks for its network first.
    """
    (module,) = (name for name, methods in _METHODS.items() if method in methods)
    fetched = set()
    while True:
        try:
            yield from getattr(import_module(f".{module}", __package__), method)(**params)
            return
        except (ModuleNotFoundError, FileNotFoundError) as error:
            code = "pictures" if module == "pictures" else "extras"
            archive = Path(error.filename).stem if isinstance(error, OSError) else code
            if archive in fetched:
                raise
        fetched.add(archive)
        yield {"need": f"{archive}.zip"}
        sys.path_importer_cache.clear()  # It remembers what each folder held.


class Task:
    """Its last message has `done`, with an `error` if the request was refused."""

    def __init__(self, method: str, params: str, attachment: bytes | None = None) -> None:
        """`attachment` is a param that is too large for JSON."""
        attached = {} if attachment is None else {"attachment": attachment}
        self._job = job_for(method, json.loads(params) | attached)

    def step(self, is_stopped: bool = False) -> str | None:
        try:
            message = self._job.throw(KeyboardInterrupt()) if is_stopped else next(self._job)
        except StopIteration:
            message = {"done": True}
        except KeyboardInterrupt:
            message = {"done": True, "error": "Stopped before there was an answer."}
        except KlondikeError as error:
            text = str(error)
            message = {"done": True, "error": text[:1].upper() + text[1:].rstrip(".") + "."}
        return None if message is None else json.dumps(message)

    def close(self) -> None:
        self._job.close()
