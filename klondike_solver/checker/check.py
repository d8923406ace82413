"""Does a certificate prove a game lost? (docs/proofs/certificates.md, The theorem)"""

from collections import defaultdict
from collections.abc import Callable, Sequence

from ..game.position import Position
from ..game.rules import Rules
from .certificate import Claim
from .facts import EVERY_MOVE, NO_KNOT, Facts, Game, Knot
from .sets import DECK, Cards

MOST_STEPS = 2_000_000
_COMPARISONS_IN_A_STEP = 64
_DEPTH_BETWEEN_SHORTCUTS = 3
"""A trial with no knot may end a whole branch, but is too slow to make at every step."""


class TooMuchWorkError(Exception):
    """Nothing is proved, either way."""


class Checker:
    """`on_step` is called at every step of work, and may raise to end it."""

    def __init__(
        self,
        position: Position,
        rules: Rules,
        on_step: Callable[[], object] | None = None,
        most_steps: int = MOST_STEPS,
    ) -> None:
        position.check()
        self.game, self.steps = Game(position, rules), 0
        self._on_step, self._most_steps = on_step, most_steps

    def objection(self, claims: Sequence[Claim]) -> str | None:
        """None only if the claims prove that no line from the start meets the target."""
        try:
            return self._objection(claims)
        except TooMuchWorkError:
            return f"checking it takes more than the limit of {self._most_steps:,} steps"

    def _objection(self, claims: Sequence[Claim]) -> str | None:
        game = self.game
        if any(cards & ~DECK for place, _ in claims for cards in (place or ())[:3]):
            return "it names cards that do not exist"
        listed = [game.exactly(*place) if place else game.start for place, _ in claims]
        claimed = FactSets(self, DECK)
        for facts in listed:
            claimed.add(facts)
        if not claimed.cover(game.start):
            return "it does not list the starting position"
        for number, (facts, (_, knot)) in enumerate(zip(listed, claims, strict=True), 1):
            if knot is not None:
                if self.trial(facts, knot) is None:
                    return f"the knot of its claim {number} does not rule the target out"
            elif game.may_succeed(facts := game.merged(facts, EVERY_MOVE)):
                return f"the position of its claim {number} may meet the target"
            elif not all(map(claimed.cover, game.branches(facts, EVERY_MOVE))):
                return f"a move from its claim {number} leads to a position that it does not list"
        return None

    def trial(self, start: Facts, knot: Knot) -> list[Facts] | None:
        """Facts that describe all that can follow. None if any of them may succeed."""
        game, pending, met, found = self.game, [(start, 1)], FactSets(self, knot.homing), []
        while pending:
            facts, depth = pending.pop()
            if met.cover(facts):
                continue
            met.add(facts := game.merged(facts, knot))
            if game.may_succeed(facts):
                return None
            branches = [(after, depth + 1) for after in game.branches(facts, knot)]
            is_due = branches and knot != NO_KNOT and depth % _DEPTH_BETWEEN_SHORTCUTS == 0
            if is_due and (dead := self.trial(facts, NO_KNOT)):
                found += dead
            else:
                found.append(facts)
                pending += branches
        return found

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > self._most_steps:
            raise TooMuchWorkError
        if self._on_step is not None:
            self._on_step()


class FactSets:
    """Filed by which cards have moved, and which of the `homing` cards are home."""

    def __init__(self, checker: Checker, homing: Cards) -> None:
        self._checker, self._homing = checker, homing
        self._files: dict[tuple[Cards, Cards], list[Facts]] = defaultdict(list)

    def add(self, facts: Facts) -> None:
        self._files[facts.moved, facts.home & self._homing].append(facts)

    def cover(self, facts: Facts) -> bool:
        alike = self._files.get((facts.moved, facts.home & self._homing), ())
        self._checker.spend(1 + len(alike) // _COMPARISONS_IN_A_STEP)
        return any(other.covers(facts) for other in alike)
