import copy
import multiprocessing
import pickle
import random

import numpy as np
import pytest

import sower
from sower import GameState, Position

CYCLE = Position("0,0,0,0,0,1/0,0,0,0,0,1 23 23 s", "6 6 1 1 2 2 3 3 4 4")


def random_game(state, seed, most=150):
    rng, states = random.Random(seed), [state]
    while not state.is_game_over and len(states) < most:
        state = state.after(rng.choice(state.legal_moves))
        states.append(state)
    return states


def test_a_state_is_seen_from_the_side_to_move(monkeypatch):
    monkeypatch.setattr("subprocess.Popen", None)
    state = GameState().after(3).after("6")
    assert (state.turn, state.store, state.opponent_store) == ("north", 0, 2)
    assert (state.pits, state.opponent_pits) == ((5, 5, 5, 5, 4, 4), (4, 4, 0, 5, 5, 0))
    assert (state.after(2).turn, state.after(2).margin("south")) == ("north", 1)
    assert state.fen == "4,4,0,5,5,0/5,5,5,5,4,4 2 0 n"
    assert (state.position, state.board) == (Position(state.fen), Position(moves="3 6").board())
    assert (state.is_game_over, state.result, state.seconds) == (False, None, None)
    assert (str(state), state._repr_svg_()) == (str(state.board), state.board._repr_svg_())
    assert state.observation().tolist() == [5, 5, 5, 5, 4, 4, 0, 4, 4, 0, 5, 5, 0, 2]
    assert state.observation("south").tolist() == [4, 4, 0, 5, 5, 0, 2, 5, 5, 5, 5, 4, 4, 0]


def test_a_state_cannot_be_changed():
    state = GameState()
    state.after(3)
    state.legal_moves.clear()
    state.rules.clear()
    for name in ("fen", "turn", "seconds", "other"):
        with pytest.raises(AttributeError):
            setattr(state, name, 1)
    assert (state, len(state.legal_moves)) == (GameState(), 6)


def test_every_state_survives_a_pickle_its_repr_and_its_position(variant):
    states = random_game(GameState(variant=variant), 1)
    states += random_game(states[-1], 2, most=100_000)[-1:]
    for state in states:
        copies = [pickle.loads(pickle.dumps(state)), copy.deepcopy(state), eval(repr(state))]
        for same in [*copies, GameState(state.position, **state.rules)]:
            assert (same, hash(same), same.legal_moves) == (state, hash(state), state.legal_moves)
    assert states[-1].result is not None
    assert pickle.loads(pickle.dumps(states[0]._with_seconds(2.5))).seconds == 2.5


def test_a_state_goes_to_another_process():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(GameState.after, (GameState(pits=3), 1)) == GameState(pits=3).after(1)


def test_equal_states_are_those_with_one_future():
    seeds = [4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0]
    forms = ["3", "startpos moves 3", Position(moves=[3]), seeds, np.array(seeds)]
    assert {GameState(form) for form in forms} == {GameState().after(np.int64(3))}
    assert GameState("3,3,3,3/3,3,3,3") == GameState(pits=4, seeds=3)
    assert GameState("1,1/1,1 0 0 s pie") == GameState(pits=2, seeds=1, pie_rule=True)
    others = [{}, {"empty_capture": True}, {"variant": "oware"}, {"variant": "avalanche"}]
    assert len({GameState(**rules) for rules in others}) == len(others)
    assert GameState() != GameState().fen


def test_oware_sees_a_repetition_coming(engine):
    state = GameState(CYCLE, variant="oware").after(5)
    for same in (state, pickle.loads(pickle.dumps(state))):
        assert same.after(5).result == "draw"
    afresh = GameState(state.fen, variant="oware")
    assert afresh != state
    assert afresh.after(5).result is None
    engine.configure({"Variant": "oware"})
    assert engine.result(state.position.after(5)) == "draw"


def test_actions_and_observations_stand_for_moves_and_boards(variant):
    rules = GameState(variant=variant).rules
    rules |= {"pie_rule": True} if "pie_rule" in rules else {}
    for state in random_game(GameState(**rules), 3):
        actions, moves = state.legal_actions, state.legal_moves
        assert np.flatnonzero(state.action_mask()).tolist() == actions
        assert [state.move_of(action) for action in actions] == moves
        assert [state.action_of(move) for move in moves] == actions
        assert [state.child(action) for action in actions] == [state.after(move) for move in moves]
        seen = GameState.from_observation(state.observation().astype(np.float32), **rules)
        assert (seen.pits, seen.store, seen.legal_moves) == (state.pits, state.store, moves)
        assert (seen.observation() == state.observation()).all()


def test_a_setup_is_free_and_the_pie_rule_has_an_action():
    assert GameState(variant="kiothi").legal_moves[0] == "6:6,6,6,6,6,6"
    assert GameState(variant="kiothi").after("8:1,1,3,12,15,20").opponent_pits[0] == 2
    opened = GameState(pie_rule=True).after(3)
    assert (opened.legal_moves[-1], opened.legal_actions[-1]) == ("swap", 6)
    assert opened.child(6).opponent_store == 1


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: GameState(variant="chess"), ValueError, "expected kalah"),
        (lambda: GameState(pit_count=3), ValueError, "'pit_count' is no option"),
        (lambda: GameState(seed=1), ValueError, "'seed' is no option: kalah takes pits, seeds"),
        (lambda: GameState(pits=17), ValueError, "expected 1 to 16"),
        (lambda: GameState(pits=-1), ValueError, "expected a count"),
        (lambda: GameState(pie_rule=2), ValueError, "true or false"),
        (lambda: GameState(variant="oware", seeds=3), ValueError, "does not apply to oware"),
        (lambda: GameState("1,2/3"), sower.InvalidPositionError, "equal rows"),
        (lambda: GameState("1,2/3,4", pits=6), sower.InvalidPositionError, "has 2 pits"),
        (lambda: GameState("\ud800"), sower.InvalidPositionError, "no part of a position"),
        (lambda: GameState(7), TypeError, "a FEN or a list"),
        (lambda: GameState("3").after(3), sower.IllegalMoveError, "pit 3 is empty"),
        (lambda: GameState().after(0), sower.IllegalMoveError, "count from 1"),
        (lambda: GameState().after("x"), sower.RefusedError, "not a move"),
        (lambda: GameState().after(1.0), TypeError, "expected a move"),
        (lambda: GameState("0/0").after(1), ValueError, "over"),
        (lambda: GameState().child(6), sower.IllegalMoveError, "0 to 5"),
        (lambda: GameState().margin("east"), ValueError, "south"),
        (lambda: GameState.from_observation([1, 2, 3]), ValueError, "has 3 numbers"),
        (lambda: GameState.from_observation([1, 0, -1, 0]), ValueError, "-1 at 2"),
        (lambda: GameState.from_observation([1, 0, 0.5, 0]), ValueError, "whole number"),
        (lambda: GameState.from_observation([900, 0, 900, 0]), ValueError, "too many seeds"),
    ],
)
def test_a_mistake_is_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_start_comes_back_from_its_observation(variant):
    start = GameState(variant=variant)
    assert GameState.from_observation(start.observation(), variant=variant) in {start}
