"""A deal's grade, in words."""

from ..solver.difficulty import GAMES, Grading


def describe_difficulty(grading: Grading) -> str:
    losses = round(grading.difficulty * GAMES)
    return (
        f"Grade: {grading.grade}. "
        f"A simulated player who plans nothing lost {losses:,} of {GAMES:,} games."
    )
