"""What the build compiles for `sdk/c/klondike.c`, and what it needs for the networks' files."""

# ruff: noqa: F401

from .entry_points import (
    kernel_answer,
    kernel_ask,
    kernel_deal,
    kernel_name_network,
    kernel_open,
    kernel_play,
    kernel_use_network,
)
from .networks import NETWORK_NAMES, SEAL
