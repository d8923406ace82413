"""Facts from which no line meets the aim (docs/proofs/search.md, Traps).

Every step of a trial that refutes is a *trap*, and rules out all the states that it describes.
"""

from ..board.bits import DECK, Cards, highest, run_up
from ..board.game import UNLIMITED
from ..board.layout import TALON_SIZE
from ..compiler import Struct, Words, inlined, subroutine
from ..compiler.intrinsics import leading_zeros
from ..compiler.sieve import WIDTH, sieve
from .bounds import slack_to_keep
from .origin import NO_TRAP, Origin, has_traps
from .relaxation import Facts, Knot, load_facts
from .workspace import OUTLINE_ROWS, Workspace

_ROOM_FOR_TRIALS = 50_000
_FEW_OUTLINES = 32
_SLACK_IN_A_BIT = 5
_NUMBER = OUTLINE_ROWS - 1
_OUTLINES_IN_A_NODE = 1024


@inlined
def _terms(game: Struct, origin: Origin, facts: Facts) -> tuple[int, int]:
    """The slack and the recycles left, which mean the same from every origin."""
    recycles = origin.state.recycles
    left = max(recycles - facts.recycles, UNLIMITED if recycles >= UNLIMITED else 0)
    return slack_to_keep(game, origin.state, facts.recycles, facts.forgone, origin.aim), left


@inlined
def _summary(reach: int, slack: int, recycles_left: int) -> int:
    """One word that gains bits as any of these grows, though it tells only small numbers apart."""
    steps = min(max(slack, 0) // _SLACK_IN_A_BIT, 30)
    return reach | (1 << min(recycles_left, 8)) - 1 << TALON_SIZE | (1 << steps) - 1 << 32


@inlined
def _charge(trial: Struct, outlines: int) -> None:
    """A long look through outlines counts as nodes, so that a limit on those bounds the time."""
    trial.nodes += min(outlines // _OUTLINES_IN_A_NODE, max(trial.last_node - trial.nodes, 0))


@inlined
def _sifted(outlines: Words, first: int, end: int, masks: tuple[int, ...]) -> tuple[int, int]:
    """Where the last few outlines before `end` begin, and a bit for each that clashes with none."""
    start = max(end - WIDTH, first)
    return start, sieve(outlines, start, masks) & (1 << end - start) - 1


@subroutine
def find_trap(game: Struct, workspace: Workspace, origin: Origin, facts: Facts, first: int) -> int:
    """The number of one that covers the facts, or NO_TRAP. Its outline is not before `first`."""
    trial, outlines = workspace.trials[0], workspace.outlines
    start = trial.traps
    if first in (NO_TRAP, start):
        return NO_TRAP
    _charge(trial, start - first)
    slack, recycles_left = _terms(game, origin, facts)
    summary = _summary(facts.reach, slack, recycles_left)
    masks = ~facts.certain, facts.played, facts.home, facts.face_up, summary
    while start > first:
        start, fitting = _sifted(outlines, first, start, masks)
        while fitting:
            number: int = outlines[_NUMBER, start + 63 - leading_zeros(fitting)]
            fitting ^= highest(fitting)
            trap = workspace.traps[number]
            extras = facts.shown & ~trap.facts.shown & game.stock
            if not extras and slack <= trap.slack and recycles_left <= trap.recycles_left:
                return number
    return NO_TRAP


@inlined
def narrow_to(game: Struct, workspace: Workspace, first: int, facts: Facts, knot: Knot) -> int:
    """For all that follows these facts in a trial of the knot, or of a part of it."""
    may_be_certain = facts.certain | knot.leaving & ~facts.played | knot.homing
    home = run_up(facts.home & ~(knot.homing & game.rules.worry_back))
    return narrow(workspace, first, may_be_certain, facts.played, home)


@inlined
def is_full(workspace: Workspace) -> bool:
    """The rest is room for trials."""
    trial = workspace.trials[0]
    return bool(trial.traps > trial.most_traps * 7 // 8)


@inlined
def wants_room(workspace: Workspace) -> bool:
    """Should the arrays grow now? A trial that runs out of room proves nothing."""
    trial, size = workspace.trials[0], len(workspace.traps)
    return bool(size < trial.most_traps and size < trial.traps + _ROOM_FOR_TRIALS)


@subroutine
def keep_traps(game: Struct, workspace: Workspace, origin: Origin, knot: Knot) -> None:
    """Keep the steps of the last trial, which has refuted the origin."""
    if not has_traps(origin) or is_full(workspace):
        return
    trial = workspace.trials[0]
    last, outlines = trial.traps + trial.size - 1, workspace.outlines
    for step in range(trial.size):
        # The first step is the widest, so it goes where it is found first.
        trap, column = workspace.traps[last - step], trial.traps + step
        facts = load_facts(trap.facts)
        trap.leaving, trap.homing = knot
        trap.slack, trap.recycles_left = _terms(game, origin, facts)
        if not game.rules.landing_points:
            trap.facts.shown = DECK
        summary = _summary(facts.reach, trap.slack, trap.recycles_left)
        outline = facts.certain, ~facts.played, ~facts.home, ~facts.face_up, ~summary, last - step
        for row in range(OUTLINE_ROWS):
            outlines[row, column] = outline[row]
    trial.traps += trial.size


@subroutine
def narrow(
    workspace: Workspace, first: int, may_be_certain: Cards, played: Cards, home: Cards
) -> int:
    """Gather last the outlines that may fit from here on, and return where they begin.

    All facts to come have these cards `played` and `home`, and no others certain.
    """
    trial, outlines = workspace.trials[0], workspace.outlines
    start = gathered = trial.traps
    if first == NO_TRAP or start - first < _FEW_OUTLINES:
        return first
    _charge(trial, start - first)
    while start > first:
        start, fitting = _sifted(outlines, first, start, (~may_be_certain, played, home))
        while fitting:
            column, gathered = start + 63 - leading_zeros(fitting), gathered - 1
            fitting ^= highest(fitting)
            for row in range(OUTLINE_ROWS):
                one, other = outlines[row, column], outlines[row, gathered]
                outlines[row, column], outlines[row, gathered] = other, one
    return int(gathered)
