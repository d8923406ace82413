"""What a command has in place of a console, when `serve` runs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Event

import click


@dataclass
class Request:
    cancel: Event = field(default_factory=Event)
    answer: Mapping[str, object] | None = None
    notes: list[str] = field(default_factory=list)


def current_request() -> Request | None:
    """The one that this thread is answering. None on the command line."""
    context = click.get_current_context(silent=True)
    return context.find_object(Request) if context else None
