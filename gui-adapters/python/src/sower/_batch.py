"""Many games that move in one call."""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from . import _native
from ._checks import MOST_64_BITS, count
from ._native import GameState
from ._requests import Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_GAMES = 1 << 22


class Step(NamedTuple):
    """A batch after a move, with a row for each game. One that has ended is shown at its new start.

    `observations`, `masks` and `turns` (0 for South, 1 for North) are for the side to move next.
    `rewards` and `margins` are for the side that has just moved, and are 0 unless `dones` is true:
    1, 0 or -1, and the final difference of the stores.
    """

    observations: NDArray[np.int16]
    masks: NDArray[np.bool_]
    rewards: NDArray[np.float32]
    dones: NDArray[np.bool_]
    turns: NDArray[np.int8]
    margins: NDArray[np.int16]


class Batch:
    """`size` games that each make one move a step, without the GIL. It needs NumPy.

    Every game begins at `GameState(fen, **rules)`, and begins there again when it ends. `seed`
    repeats `random_actions`. Each call gives new arrays, which can be kept.
    """

    def __init__(
        self,
        size: int,
        fen: str | Position | Iterable[object] | None = None,
        *,
        seed: int | None = None,
        **rules: str | int | bool,
    ) -> None:
        #: Where every game begins.
        self.start = GameState(fen, **rules)
        #: The length of an observation, and that of a mask.
        self.num_features, self.num_actions = len(self.start.observation()), self.start.num_actions
        self._size = count("size", size, 1, MAX_GAMES)
        seed = random.getrandbits(64) if seed is None else count("seed", seed, 0, MOST_64_BITS)
        self._games = _native.Batch(self.start, self._size, seed)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: int) -> GameState:
        """One of the games, as it stands."""
        if not -self._size <= index < self._size:
            raise IndexError(f"there is no game {index} in a batch of {self._size}")
        state = self._games.state(range(self._size)[index])
        assert state is not None
        return state

    def __repr__(self) -> str:
        return f"<Batch of {self._size} games from {self.start!r}>"

    def reset(self) -> Step:
        """Starts every game again."""
        return Step(*self._games.reset())

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game. If any is illegal it raises, and no game changes."""
        import numpy as np

        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"expected actions that are integers, got {array.dtype}")
        if array.shape != (self._size,):
            raise ValueError(f"expected actions of shape ({self._size},), got {array.shape}")
        return Step(*self._games.step(np.require(array, np.int64, "A")))

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, each as likely as any other."""
        return self._games.random_actions()
