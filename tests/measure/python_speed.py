"""Plays random games of Kalah(6,4) from Python, and prints Sower's speed beside OpenSpiel's.

Usage: python tests/measure/python_speed.py [--seconds 1] [--rounds 5] [--games 4096]

It needs the package, with its `openspiel` extra. The contenders take turns on one thread, each is
timed in CPU seconds, and a ratio is the median of the rounds' own.
"""

import argparse
import random
import statistics
import time

import numpy as np
import pyspiel

import sower

GAME = pyspiel.load_game("mancala")


def openspiel():
    moves, choice = 0, random.choice
    for _ in range(100):
        state = GAME.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
    return moves


def game_state():
    moves, choice = 0, random.choice
    for _ in range(100):
        state = sower.GameState()
        while not state.is_game_over:
            state = state.after(choice(state.legal_moves))
            moves += 1
    return moves


def batch_of(games, choose):
    batch = sower.Batch(games, seed=1)
    step = batch.reset()

    def play():
        nonlocal step
        for _ in range(10):
            step = batch.step(choose(batch, step.masks))
        return 10 * games

    return play


def moves_a_second(play, seconds):
    moves, started = 0, time.thread_time()
    while (spent := time.thread_time() - started) < seconds:
        moves += play()
    return moves / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--games", type=int, default=4096, help="in a batch")
    args, rng = parser.parse_args(), np.random.default_rng(1)

    def by_numpy(_, masks):
        return (rng.random(masks.shape, np.float32) + masks).argmax(axis=1)

    contenders = {
        "OpenSpiel, one move a call": openspiel,
        "GameState, one move a call": game_state,
        "Batch, with observations": batch_of(args.games, lambda batch, _: batch.random_actions()),
        "the same, with actions drawn by NumPy": batch_of(args.games, by_numpy),
    }
    rounds = [
        [moves_a_second(play, args.seconds) for play in contenders.values()]
        for _ in range(args.rounds)
    ]
    for index, name in enumerate(contenders):
        speed = statistics.median(speeds[index] for speeds in rounds)
        ratios = [speeds[index] / speeds[0] for speeds in rounds]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{name:40}{speed:12,.0f} moves/s {statistics.median(ratios):7.2f}x ({spread})")


if __name__ == "__main__":
    main()
