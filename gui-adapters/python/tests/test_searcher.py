import functools
import os
import pickle
import random
import signal
import threading

import numpy as np
import pytest

import sower
from sower import GameState, Limit, Searcher

LARGE = GameState(pits=12, seeds=12)
SMALL = GameState(pits=4, seeds=3)


@functools.cache
def minimax(state):
    if state.is_game_over:
        return state.margin(state.turn)
    return max(value_of(state, action) for action in state.legal_actions)


def value_of(state, action):
    child = state.child(action)
    return minimax(child) * (1 if child.turn == state.turn else -1)


def endgames(rules, seeds, count):
    """The first position of random games that has so few seeds in play."""
    rng, found = random.Random(1), []
    while len(found) < count:
        state = GameState(**rules)
        while sum(state.pits + state.opponent_pits) > seeds:
            state = state.child(rng.choice(state.legal_actions))
        found += [] if state.is_game_over else [state]
    return found


def test_a_search_is_the_engines(engine, variant):
    state, limit = GameState(variant=variant), Limit(depth=4)
    engine.configure({"Variant": variant})
    expected = engine.analyse(state.position, limit, multipv=3)
    lines = Searcher().analyse(state, limit, multipv=3)
    for field in ("score", "pv", "proven", "bound", "wdl", "depth", "multipv"):
        assert [getattr(it, field) for it in lines] == [getattr(it, field) for it in expected]


@pytest.mark.parametrize(
    "limit",
    [Limit(time=0.01), Limit(nodes=500), Limit(south_clock=0.2, south_inc=0, remaining_moves=9)],
)
def test_each_limit_ends_a_search_with_an_estimate(limit):
    result = Searcher(threads=2).play(LARGE, limit)
    assert result.move in LARGE.legal_moves
    assert not result.info.proven


@pytest.mark.parametrize("level", sower.LEVELS)
def test_a_seed_repeats_a_levels_moves(level):
    def moves(seeds):
        return [Searcher().play(LARGE, Limit(depth=2), level=level, seed=it).move for it in seeds]

    assert moves(range(12)) == moves(range(12))
    assert level != "foolish" or len(set(moves(range(12)))) > 1


def test_a_weak_rating_gives_no_chances_and_a_finished_game_no_move():
    searcher = pickle.loads(pickle.dumps(Searcher(hash=1)))
    assert searcher.play(GameState(), elo=1400).info.wdl is None
    assert searcher.play(GameState("0/0")).move is None
    with pytest.raises(sower.RefusedError, match="over"):
        searcher.solve(GameState("0/0"))


def test_a_solve_is_exact_or_says_what_it_proved():
    state = GameState("2,1,2/1,2,2 3 0 n")
    solution = Searcher().solve(state)
    assert solution.value == minimax(state) == value_of(state, state.action_of(solution.move))
    assert (
        functools.reduce(GameState.after, solution.info.pv, state).margin("north") == solution.value
    )
    with pytest.raises(sower.UnsolvedError) as raised:
        Searcher().solve(LARGE, Limit(nodes=1000))
    copied = pickle.loads(pickle.dumps(raised.value))
    assert -288 <= copied.at_least < copied.at_most <= 288


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"variant": "avalanche"},
        {"pits": 3, "seeds": 1, "pie_rule": True},
        {"pits": 9, "sweep_to_empty": True},
    ],
    ids=str,
)
def test_move_values_are_those_of_minimax(rules):
    states = endgames(rules, 7, 30)
    expected = np.full((len(states), states[0].num_actions), np.nan)
    for row, state in zip(expected, states, strict=True):
        row[state.legal_actions] = [value_of(state, action) for action in state.legal_actions]
    observations = np.stack([state.observation() for state in states])
    searcher = Searcher()
    for boards in (states, observations, [state.fen for state in states]):
        values, solved = searcher.move_values(boards, **rules)
        assert solved.all()
        np.testing.assert_array_equal(values, expected)


def test_move_values_agree_with_the_solver_in_every_game(variant):
    states, searcher = endgames({"variant": variant}, 24, 6), Searcher(table_memory=16)
    values, solved = searcher.move_values(states, nodes=100_000)
    assert np.isnan(values[~solved]).all()
    for index in np.flatnonzero(solved):
        assert np.nanmax(values[index]) == searcher.solve(states[index]).value


def test_a_budget_leaves_the_hard_boards_unsolved():
    easy = ",".join("0" * 11 + "1")
    boards = [LARGE, f"{easy}/{easy} 3 0 s", f"{easy}/{easy.replace('1', '0')}", LARGE]
    for budget in ({"nodes": 5000}, {"time": 2}):
        values, solved = sower.move_values(boards, **budget)
        assert (solved.tolist(), values[1, 11]) == ([False, True, True, False], 3)
        assert np.isnan(values).sum() == values.size - 1
    assert sower.move_values([]).values.shape == (0, 6)


@pytest.mark.parametrize(
    "call",
    [
        lambda searcher: searcher.play(LARGE, Limit(time=1e9)),
        lambda searcher: searcher.solve(LARGE),
        lambda searcher: searcher.move_values([LARGE, LARGE.after(1)]),
    ],
)
def test_ctrl_c_ends_a_call_and_leaves_the_searcher_usable(call):
    searcher = Searcher()
    with pytest.raises(KeyboardInterrupt):
        # Its thread needs the GIL too.
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        call(searcher)
    assert searcher.solve(SMALL).value == 6


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Searcher().play(SMALL, level="sage"), ValueError, "expected foolish"),
        (lambda: Searcher().play(SMALL, elo=9000), ValueError, "elo is 9000"),
        (lambda: Searcher().play(SMALL, level=1, elo=900), ValueError, "not both"),
        (lambda: Searcher().play(SMALL, 0.1), TypeError, r"Limit\(time="),
        (lambda: Searcher().solve(sower.Position()), TypeError, "GameState"),
        (lambda: Searcher().solve(GameState(variant="oware")), sower.RefusedError, "about to end"),
        (lambda: Searcher(threads=0), ValueError, "threads"),
        (lambda: Searcher(tables="absent.sowtb"), sower.RefusedError, "absent"),
        (lambda: sower.move_values(SMALL), TypeError, "a list or an array"),
        (lambda: sower.move_values([SMALL, LARGE]), ValueError, "one size"),
        (lambda: sower.move_values([SMALL], variant="avalanche"), ValueError, "board 0"),
        (lambda: sower.move_values([SMALL, [1, 2, 3]]), ValueError, "board 1: .* 3 numbers"),
        (lambda: sower.move_values([SMALL], time=-1), ValueError, "time"),
    ],
)
def test_a_mistake_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_book_gives_move_values_under_the_pie_rule():
    values, solved = sower.move_values([GameState(pie_rule=True)], nodes=1)
    assert solved[0] and values[0, :6].tolist() == [-14, -10, -2, -2, -8, -4]
