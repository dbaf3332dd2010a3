"""Prints, as JSON, the steps that each environment makes in a second of one core's CPU time.

It runs in the Python that .ci/gymnasium makes, and takes the path of crane_rate_bench.
"""

import functools
import json
import os
import subprocess
import sys
import time

import gymnasium
import numpy as np

import hawser

COUNT, ROUNDS = 256, 7


def rate_of(env, steps):
    """Random actions, which are drawn before the clock starts."""
    space = env.action_space
    actions = np.random.default_rng(1).uniform(space.low, space.high, (steps, *space.shape))
    actions = actions.astype(space.dtype)
    env.reset(seed=1)
    began = time.thread_time()
    for action in actions:
        env.step(action)
    return steps * getattr(env, "num_envs", 1) / (time.thread_time() - began)


def main():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    trials = {"bare": lambda: float(subprocess.check_output([sys.argv[1], "quay"]))}
    for name, env, steps in (
        ("crane", gymnasium.make_vec("Hawser/Crane-v0", COUNT), 1000),
        ("one_crane", hawser.CraneEnv(), 10_000),
        ("race", gymnasium.make_vec("Hawser/Race-v0", COUNT), 200),
        ("pendulum", gymnasium.make_vec("Pendulum-v1", COUNT), 40),
    ):
        trials[name] = functools.partial(rate_of, env, steps)
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(ROUNDS)]
    print(json.dumps({name: max(each[name] for each in rounds) for name in trials}))


if __name__ == "__main__":
    main()
