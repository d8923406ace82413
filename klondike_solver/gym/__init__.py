"""Gymnasium environments: `make` or `make_vec` of "klondike_solver.gym:Klondike-v0"."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        'the environment needs Gymnasium: run pip install ".[gym]" in the project\'s folder'
    ) from error

from .single import KlondikeEnv
from .vector import KlondikeVectorEnv

__all__ = ["KlondikeEnv", "KlondikeVectorEnv"]

gymnasium.register(
    "Klondike-v0",
    f"{__name__}:KlondikeEnv",
    vector_entry_point=f"{__name__}:KlondikeVectorEnv",
    max_episode_steps=1000,
)
