"""A flag for each cut. `engine/cuts.py` says under which rules and goals each may be set."""

(
    SAFE_CARDS,
    TRANSPOSITIONS,
    RELAXATION,
    KNOTS,
    TRAPS,
    RESTARTS,
    RICHER_VISITS,
    LAZY_MOVES,
    BACKJUMPS,
    DETOUR,
) = (1 << bit for bit in range(10))
ALL_CUTS = 1023
