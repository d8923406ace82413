"""The exit statuses. Scripts depend on them."""

from enum import IntEnum


class Status(IntEnum):
    ANSWERED = 0
    ILLEGAL_MOVE = 1
    NOT_PROVED = 1
    BAD_INPUT = 2
    UNKNOWN = 3
    FAULT = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def status_of(verdict: str, stopped_by: str | None) -> Status:
    """The status of a command that judged one deal."""
    if stopped_by == "interrupt":
        return Status.INTERRUPTED
    return Status.UNKNOWN if verdict == "unknown" else Status.ANSWERED
