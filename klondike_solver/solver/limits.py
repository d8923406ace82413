"""How much a search may spend on one deal."""

from dataclasses import dataclass
from numbers import Real

from ..game.arguments import check_type, whole_number
from ..game.errors import InputError

LEAST_MEMORY_MIB = 1


@dataclass(frozen=True, kw_only=True)
class Limits:
    """None lifts a limit, and so does 0 for `seconds`."""

    seconds: float | None = 60.0
    nodes: int | None = None
    memory_mib: int = 1024

    def __post_init__(self) -> None:
        if self.seconds is not None:
            check_type("seconds", self.seconds, Real, "a number or None")
        if self.nodes is not None:
            object.__setattr__(self, "nodes", whole_number("nodes", self.nodes))
        object.__setattr__(self, "memory_mib", whole_number("memory_mib", self.memory_mib))
        if self.seconds is not None and not self.seconds >= 0:
            raise InputError(f"the time limit must be 0 or more seconds, not {self.seconds}")
        if self.nodes is not None and self.nodes < 1:
            raise InputError(f"the node limit must be 1 or more, not {self.nodes}")
        if self.memory_mib < LEAST_MEMORY_MIB:
            raise InputError(
                f"the memory limit must be {LEAST_MEMORY_MIB} MiB or more, not {self.memory_mib}"
            )
