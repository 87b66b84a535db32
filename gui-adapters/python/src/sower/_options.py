"""The games, their options and the levels, as the library lists them."""

from __future__ import annotations

import re

from . import _native
from ._replies import parse_option

#: The name of every game.
VARIANTS = tuple(_native.variants())

_OFFERED = {
    option.name: (option, line) for line in _native.handshake() if (option := parse_option(line))
}

#: The levels of play, from the weakest.
LEVELS = _OFFERED["Level"][0].choices


def level_name(level: str | int) -> str:
    """A level that is given by its name, or by its rank from 1."""
    names = {str(rank): name for rank, name in enumerate(LEVELS, 1)}
    return names.get(str(level), str(level).lower())


def keyword(option: str) -> str:
    """An option of the protocol as a keyword: `PieRule` is `pie_rule`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", option).lower()


def rule_option_lines() -> dict[str, str]:
    """The handshake's line for each option that is a rule of some game, by its name."""
    rules = {name for variant in VARIANTS for name in _native.GameState(variant=variant).rules}
    return {name: line for name, (_, line) in _OFFERED.items() if keyword(name) in rules}
