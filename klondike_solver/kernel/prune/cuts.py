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
    SLEEP,
) = (1 << bit for bit in range(11))
ALL_CUTS = 2047
