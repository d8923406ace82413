"""All that crosses from the kernel to the engine: entry points, layouts and constants.

The build compiles the entry points that are named here, and writes the rest into the library's
manifest. So the engine's layouts are always those that the library was compiled for.
"""

# ruff: noqa: F401

from .blind.effort import BEST, QUICK, Effort
from .blind.goal import ONE, POINT, USUAL_POINTS
from .blind.memory import (
    FIRST_NODES,
    HELD_COUNT,
    MOST_LEAVES,
    MOST_NODES,
    PRESENT,
    SEARCHER,
    Player,
)
from .blind.network import NETWORK
from .blind.player import begin_line, follow_line
from .blind.view import DRAW as DRAW_STEP
from .blind.view import NO_CARD, STOP, VIEW
from .board.bits import DECK, LANE_SUITS, LANE_WIDTH
from .board.dealing import COMPILED_DEALERS, DEALING_SCRATCH, deal_all
from .board.game import GAME, NO_LINE, RULES, UNLIMITED, set_up
from .board.layout import DRAW as REAL_DRAW
from .board.layout import LAYOUT, NO_PASS_LIMIT, TALLEST_COLUMN, TALON_SIZE
from .board.layout import RECYCLE as REAL_RECYCLE
from .board.moves import EARLY_RECYCLE, LAND
from .grading import FIRST_DICE, UNWANTED, count_losses, count_wanted_losses
from .lazy.failures import link_failures
from .lazy.memory import DEEPEST_LAZY_FRAME, LazyMemory
from .lazy.search import begin_lazy_search, search_lazily
from .lazy.turns import KNOTS_TURN, LAZY_TURN, growth_of_knots_turn
from .lines.replay import HOUSE_RULES, TOTALS, replay
from .lines.spelling import SPELLING_BUFFER, spell
from .prove.chunk import ILLEGAL, Bench, Chunk, decide_chunk
from .prove.fresh_starts import find_open_start, search_starts
from .prove.memory import Memory
from .prove.refutations import NO_INDEX, first_to_refute, recall_start
from .prove.reveal import REVEAL_NODE, REVEAL_SEARCH, search_reveal, trim_reveal
from .prove.search import begin_search, search_lines
from .prove.starts import NONE, START, STARTS
from .prune.bounds import score_ceiling
from .prune.cuts import (
    ALL_CUTS,
    BACKJUMPS,
    DETOUR,
    KNOTS,
    LAZY_MOVES,
    RELAXATION,
    RESTARTS,
    RICHER_VISITS,
    SAFE_CARDS,
    SLEEP,
    TRANSPOSITIONS,
    TRAPS,
)
from .prune.hashing import ENTRY, copy_entries
from .prune.nogoods import NOGOOD, Nogood
from .prune.visits import NOT_MET
from .prune.workspace import OUTLINE_ROWS
from .shortest.bound import BOUNDS, NEVER, fill_bounds
from .shortest.columns import STAGES
from .shortest.layer import Layer
from .shortest.moves import CLUBS_AND_DIAMONDS
from .shortest.sweep import STEP, SWEEP, sweep_on
from .stepping import SEAT, SIGHT, look_at_games, play_actions
