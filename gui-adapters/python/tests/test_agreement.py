"""Random games go the same way in `GameState`, in a batch and over the protocol."""

import os
import subprocess

import numpy as np
import pytest

import sower

GAMES = int(os.environ.get("SOWER_AGREEMENT_GAMES", "10000"))
HOUSE_RULES = [
    {"pie_rule": True},
    {"pits": 12, "seeds": 12, "empty_capture": True},
    {"pits": 3, "no_captures": True, "end_on_mover_empty": True, "sweep_to_empty": True},
    {"variant": "avalanche", "pits": 9, "seeds": 2},
    {"variant": "kiothi", "take_last_seed": True, "no_capture_limit": 20},
]
# Every move of so many games is checked in full. In the others, a wrong move shows by the end.
WATCHED = 25


def play_in_step(rules, games):
    """Plays a batch beside single states. Gives each game's moves, and its states if watched."""
    batch = sower.Batch(min(games, 250), seed=1, **rules)
    size, finished = len(batch), []
    states, moves = [batch.start] * size, [[] for _ in range(size)]
    trails = [[batch.start] if index < WATCHED else None for index in range(size)]
    live, begun = list(range(size)), size
    while live:
        actions = batch.random_actions()
        step, actions = batch.step(actions), actions.tolist()
        dones = step.dones.tolist()
        for index in live[:]:
            before = states[index]
            move = before.move_of(actions[index])
            state = states[index] = before.after(move)
            moves[index].append(move)
            assert state.is_game_over == dones[index]
            if trails[index]:
                trails[index].append(state)
                shown = batch.start if dones[index] else state
                assert batch[index] == shown
                assert (step.observations[index] == shown.observation()).all()
                assert (step.masks[index] == shown.action_mask()).all()
                assert step.turns[index] == (shown.turn == "north")
                assert dones[index] or step.rewards[index] == step.margins[index] == 0
            if dones[index]:
                margin = state.margin(before.turn)
                assert (step.margins[index], step.rewards[index]) == (margin, np.sign(margin))
                finished.append((moves[index], trails[index] or [state]))
                states[index], moves[index], trails[index] = batch.start, [], None
                if begun == games:
                    live.remove(index)
                else:
                    begun += 1
    return finished


def check_with_protocol(rules, finished):
    commands = [
        f"setoption name {name.title().replace('_', '')} value {value}"
        for name, value in rules.items()
    ]
    expected = []
    for moves, states in finished:
        for length, state in enumerate(states, len(moves) + 1 - len(states)):
            commands += [" ".join(["position startpos moves", *moves[:length]])]
            commands += ["query fen", "query moves", "query result"]
            pits = " ".join(move.partition(":")[0] for move in state.legal_moves)
            expected += [state.fen, pits or "none", state.result or "none"]
    replies = subprocess.check_output(["sower", "--strict"], input="\n".join(commands), text=True)
    assert replies.splitlines() == [f"response {answer}" for answer in expected]


def check(rules, games):
    finished = play_in_step(rules, games)
    assert len(finished) == games
    check_with_protocol(rules, finished)


def test_each_variant_agrees(variant):
    check({"variant": variant}, GAMES)


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_house_rules_agree(rules):
    check(rules, 100)
