"""How good a policy is: its rating on Sower's scale, and what its moves cost."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, SupportsIndex

from . import _native
from ._checks import MOST_64_BITS, count
from ._errors import IllegalMoveError
from ._native import GameState
from ._requests import Limit
from ._searcher import Searcher

Policy = Callable[[GameState], str | SupportsIndex]

MAX_GAMES = 100_000
#: Opponents are at multiples of this, so that each plays enough games to show their spread.
_RATING_STEP = 100
#: For a move whose cost the solver did not prove.
_ESTIMATE = Limit(nodes=10_000)
#: An estimated cost below this many seeds counts as none.
_NOISE = 0.5


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """What `evaluate` found.

    `elo` is on the scale of Sower's levels, and `elo_low` to `elo_high` is its 95% interval. If it
    is `unbounded`, the policy won or lost every game, and only the interval's inner end means much.

    `moves` counts the policy's moves that had an alternative. `perfect_moves` is the share of them
    that kept the position's value, and `seeds_lost` is what the rest took off the final margin, for
    each game. `proven` is the share of those moves whose cost is exact, and not a search's
    estimate.
    """

    elo: float
    elo_low: float
    elo_high: float
    unbounded: bool
    wins: int
    draws: int
    losses: int
    moves: int
    perfect_moves: float
    seeds_lost: float
    proven: float

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def __str__(self) -> str:
        mark = ", unbounded" if self.unbounded else ""
        share = f"{int(100 * self.proven)}% proven, the rest estimated"
        basis = "all proven" if self.proven == 1 else share
        return (
            f"rating {self.elo:.0f} ({self.elo_low:.0f} to {self.elo_high:.0f}{mark}), "
            f"from +{self.wins} ={self.draws} -{self.losses}\n"
            f"{self.perfect_moves:.1%} perfect moves, "
            f"{self.seeds_lost:.1f} seeds lost a game ({basis})"
        )


def evaluate(
    policy: Policy,
    *,
    games: int = 200,
    seed: int = 1,
    solve_time: float | None = 60,
    **rules: str | int | bool,
) -> Evaluation:
    """Rates a function from a `GameState` to a move, as `run_agent` takes it.

    It plays both sides of each of `sower match`'s openings, against Sower at about the rating that
    its games so far suggest. `seed` fixes the openings and Sower's moves. The solver then has
    `solve_time` seconds, on all cores, to prove what the policy's moves cost.
    """
    start, budget = GameState(None, **rules), Limit(time=solve_time)
    if count("games", games, 2, MAX_GAMES) % 2:
        raise ValueError(f"games is {games}, expected an even number: each opening is played twice")
    seed = count("seed", seed, 0, MOST_64_BITS)
    referee = _Referee(policy, seed)
    pairs: list[tuple[int, int]] = []
    for opening in _native.openings(start, seed, games // 2):
        elo = _opponent(pairs)
        pairs.append(
            (elo, referee.play(opening, "south", elo) + referee.play(opening, "north", elo))
        )
    rating = _native.rate(pairs)
    assert rating is not None
    costs, proven = _costs(referee.choices, budget)
    return Evaluation(
        elo=rating[0],
        elo_low=rating[1],
        elo_high=rating[2],
        unbounded=rating[3],
        wins=referee.half_points.count(2),
        draws=referee.half_points.count(1),
        losses=referee.half_points.count(0),
        moves=len(costs),
        perfect_moves=sum(cost < _NOISE for cost in costs) / len(costs) if costs else 1.0,
        seeds_lost=sum(costs) / games,
        proven=proven / len(costs) if costs else 1.0,
    )


def _opponent(pairs: list[tuple[int, int]]) -> int:
    """The rating whose games would tell the most: the policy's own, as far as it is known."""
    least, most = _native.SCALE
    rating = _native.rate(pairs)
    likeliest = (least + most) / 2 if rating is None else rating[0]
    return min(max(round(likeliest / _RATING_STEP) * _RATING_STEP, least), most)


class _Referee:
    """Plays the policy against Sower, and keeps its results and the actions that it chose."""

    def __init__(self, policy: Policy, seed: int) -> None:
        self._policy = policy
        self._sower = Searcher(hash=2)
        self._seeds = random.Random(seed)
        self.half_points: list[int] = []
        self.choices: list[tuple[GameState, int]] = []

    def play(self, state: GameState, side: Literal["south", "north"], elo: int) -> int:
        """The policy's half points from one game."""
        limit, seed = Limit(nodes=_native.SCALE_NODES), self._seeds.getrandbits(63)
        self._sower.clear()
        while not state.is_game_over:
            if state.turn == side:
                state = self._policy_moves(state)
            else:
                state = state.after(self._sower.play(state, limit, elo=elo, seed=seed).info.pv[0])
        margin = state.margin(side)
        self.half_points.append((margin >= 0) + (margin > 0))
        return self.half_points[-1]

    def _policy_moves(self, state: GameState) -> GameState:
        move = self._policy(state)
        try:
            action = state.action_of(move)
        except (IllegalMoveError, TypeError) as error:
            advice = "A policy returns a move: for an action, that is state.move_of(action)"
            raise type(error)(
                f"the policy chose {move!r} in {state!r}: {error}. {advice}"
            ) from None
        if len(state.legal_actions) > 1:
            self.choices.append((state, action))
        return state.after(move)


def _costs(choices: list[tuple[GameState, int]], budget: Limit) -> tuple[list[float], int]:
    """The seeds that each choice lost, and how many of those figures are proven."""
    judge, costs, proven = Searcher(), [], 0
    solved = judge._solve_many([state for state, _ in choices], budget, None)
    for (state, action), exact in zip(choices, solved, strict=True):
        values: dict[int, float] = dict(exact or ())
        if exact is None:
            lines = judge.analyse(state, _ESTIMATE, multipv=state.num_actions)
            values = {state.action_of(line.pv[0]): line.score or 0 for line in lines}
        proven += exact is not None or all(line.proven for line in lines)
        costs.append(max(values.values()) - values[action])
    return costs, proven
