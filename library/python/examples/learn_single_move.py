#!/usr/bin/env python3
"""Learns to move one box, with NumPy alone, and saves the run as a replay.

The policy is linear in a few features, and its weights start at zero. The cross-entropy method
improves it: try a batch of policies at once, and draw the next batch from around the best of them.
"""

import argparse
import time

import gymnasium
import numpy as np
from numpy.typing import NDArray

import hawser

Array = NDArray[np.float64]

POPULATION, ELITE = 256, 6
WEIGHTS = (2, 4)  # for the trolley and the hoist, by feature
OPTIONS = {"action_repeat": 6, "max_seconds": 25, "start_seconds": 0}
# For learning only. With the usual penalties, it pays to drag the box along the ground.
STRICT = {"strike_penalty": 20, "scuff_penalty": 10}


def act(policies: Array, observations: NDArray[np.float32]) -> Array:
    """One action for each policy, from the observation in the same row."""
    _, _, rope, _, theta, omega, _, dx, dy, *_ = observations.T
    offset, sway = rope * theta, rope * omega
    across, up = np.tanh((dx + offset) / 6), np.tanh(dy / 3)
    trolley = [across, across * up, offset / 4, sway / 4]
    hoist = [up, np.tanh(np.abs(dx)), np.tanh(np.abs(sway)), np.full_like(dx, 0.3)]
    actions: Array = np.einsum("naf,afn->na", policies, np.array([trolley, hoist]))
    return actions


def try_policies(envs: hawser.HawserVectorEnv, policies: Array, seed: int) -> tuple[Array, float]:
    """The return of each, all from the same start, and the share that finished cleanly."""
    observations, info = envs.reset(seed=[seed] * len(policies))
    returns = np.zeros(len(policies))
    finished = ended = np.zeros(len(policies), np.bool_)
    while not ended.all():
        observations, rewards, finished, truncated, info = envs.step(act(policies, observations))
        returns += rewards
        ended = finished | truncated
    return returns, float(np.mean(finished & (info["scuffs"] + info["strikes"] == 0)))


def learn(course: str, seed: int, generations: int) -> Array:
    envs = gymnasium.make_vec("Hawser/Crane-v0", POPULATION, course=course, tuning=STRICT,
                              autoreset_mode="Disabled", **OPTIONS)  # type: ignore[arg-type]
    assert isinstance(envs, hawser.HawserVectorEnv)
    random = np.random.default_rng(seed)
    mean, spread = np.zeros(WEIGHTS), np.ones(WEIGHTS)
    best = mean
    for generation in range(1, generations + 1):
        policies = random.normal(mean, spread, (POPULATION, *WEIGHTS))
        policies[0] = best
        returns, clean = try_policies(envs, policies, seed)
        elite = policies[np.argsort(returns)[-ELITE:]]
        best = elite[-1]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.25 * (1 - generation / generations)
        print(f"generation {generation}: mean return {returns.mean():.1f}, {clean:.0%} clean")
    return best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replay", nargs="?", default="single-move.hawser")
    parser.add_argument("--course", default="single-move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generations", type=int, default=10)
    arguments = parser.parse_args()
    policy = learn(arguments.course, arguments.seed, arguments.generations)

    env = hawser.CraneEnv(arguments.course, **OPTIONS)
    observation, info = env.reset(seed=arguments.seed)
    finished = truncated = False
    while not (finished or truncated):
        action = act(policy[None], observation[None])[0]
        observation, _, finished, truncated, info = env.step(action)
    env.save_replay(arguments.replay, name="cross-entropy")
    result = f"finished in {info['time_ms'] / 1000:.2f} s" if finished else "did not finish"
    print(f"{result}, with {info['scuffs']} scuffs and {info['strikes']} strikes, after "
          f"{time.process_time():.0f} s of CPU time; saved {arguments.replay}")
    return 0 if finished else 1


if __name__ == "__main__":
    raise SystemExit(main())
