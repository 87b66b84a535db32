import itertools

import numpy as np
import pytest

import sower
from sower import Limit

SMALL = {"pits": 4, "seeds": 3}


def first(state):
    return state.legal_moves[0]


@pytest.mark.parametrize("elo", [800, 1500])
def test_sower_itself_gets_its_own_rating(elo, monkeypatch):
    monkeypatch.setattr("sower._evaluation._ESTIMATE", Limit(depth=1))
    searcher, seeds = sower.Searcher(), itertools.count()
    found = sower.evaluate(
        lambda state: searcher.play(state, elo=elo, seed=next(seeds)).move, solve_time=0
    )
    assert found.elo_low - 30 < elo < found.elo_high + 30
    assert found.elo_low < found.elo < found.elo_high < found.elo_low + 120
    assert (found.games, found.unbounded) == (200, False)
    assert found.proven < 1
    assert "estimated" in str(found)


def test_a_perfect_player_loses_no_seed():
    searcher = sower.Searcher()
    found = sower.evaluate(lambda state: searcher.solve(state).move, games=10, **SMALL)
    assert (found.perfect_moves, found.seeds_lost, found.proven) == (1, 0, 1)
    assert "all proven" in str(found)


def test_the_costs_are_the_solvers_and_a_seed_repeats_them():
    seen = []
    found = sower.evaluate(lambda state: seen.append(state) or first(state), games=10, **SMALL)
    seen = [state for state in seen if len(state.legal_moves) > 1]
    rows = zip(seen, sower.move_values(seen).values, strict=True)
    costs = np.array([np.nanmax(row) - row[state.legal_actions[0]] for state, row in rows])
    assert (found.moves, found.perfect_moves) == (len(costs), (costs == 0).mean())
    assert found.seeds_lost == pytest.approx(costs.sum() / 10)
    assert found.seeds_lost > 0
    assert found == sower.evaluate(first, games=10, **SMALL)
    assert found != sower.evaluate(first, games=10, seed=2, **SMALL)


def test_every_game_can_be_evaluated(variant, monkeypatch):
    monkeypatch.setattr("sower._evaluation._ESTIMATE", Limit(depth=2))
    found = sower.evaluate(first, games=2, solve_time=0.1, variant=variant)
    assert (found.games, found.seeds_lost > 0, found.perfect_moves < 1) == (2, True, True)


def test_a_mistake_is_named():
    with pytest.raises(sower.IllegalMoveError, match=r"chose 0 in GameState.*move_of"):
        sower.evaluate(lambda state: 0)
    with pytest.raises(ValueError, match="even"):
        sower.evaluate(first, games=3)
