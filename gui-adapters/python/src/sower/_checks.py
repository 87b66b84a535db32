"""Checks of arguments that several calls share."""

from __future__ import annotations

import operator
from typing import SupportsIndex

from ._native import GameState

MOST_64_BITS = 2**64 - 1


def count(name: str, value: SupportsIndex, least: int, most: int) -> int:
    """A whole number within a range."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, got {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} is {number}, expected {least} to {most}")
    return number


def game_state(state: object) -> GameState:
    if not isinstance(state, GameState):
        raise TypeError(f"expected a state such as GameState('3 6'), got {state!r}")
    return state
