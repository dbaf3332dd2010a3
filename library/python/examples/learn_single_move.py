#!/usr/bin/env python3
"""Learns to move one box, with NumPy alone, and saves the run as a replay.

The policy is linear in a few features, with one set of weights for the empty spreader and one for
the box. It starts at zero. The cross-entropy method improves it: try a batch of policies at once,
and draw the next batch from around the best of them.
"""

import argparse
import time

import gymnasium
import numpy as np
from numpy.typing import NDArray

import hawser

Array = NDArray[np.float64]

POPULATION, ELITE = 256, 24
WEIGHTS = (2, 2, 5)  # empty or carrying; trolley or hoist; feature
OPTIONS = {"action_repeat": 6, "max_seconds": 40}


def act(policies: Array, observations: NDArray[np.float32]) -> Array:
    _, speed, rope, hoist, theta, omega, _, dx, dy, _, _, carrying, _ = observations.T
    offset, sway, one = rope * theta, rope * omega, np.ones_like(dx)
    away = np.tanh(np.abs(dx) + np.abs(sway))
    features = np.array([[np.tanh(dx / 8) * 3, offset / 2, sway / 2, speed / 4, np.tanh(dx)],
                         [dy / 3, away, np.tanh(np.abs(dx) / 4), hoist / 4, one]])
    weights = policies[np.arange(len(policies)), carrying.astype(int)]
    actions: Array = np.einsum("naf,afn->na", weights, features)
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
    envs = gymnasium.make_vec("Hawser/Crane-v0", POPULATION, course=course,
                              autoreset_mode="Disabled", **OPTIONS)  # type: ignore[arg-type]
    assert isinstance(envs, hawser.HawserVectorEnv)
    random = np.random.default_rng(seed)
    mean, spread = np.zeros(WEIGHTS), np.ones(WEIGHTS)
    for generation in range(1, generations + 1):
        policies = random.normal(mean, spread, (POPULATION, *WEIGHTS))
        returns, clean = try_policies(envs, policies, int(random.integers(2**32)))
        elite = policies[np.argsort(returns)[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.2 * (1 - generation / generations)
        print(f"generation {generation}: mean return {returns.mean():.1f}, {clean:.0%} clean")
    return mean


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replay", nargs="?", default="single-move.hawser")
    parser.add_argument("--course", default="single-move")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generations", type=int, default=20)
    arguments = parser.parse_args()
    policy = learn(arguments.course, arguments.seed, arguments.generations)

    env = hawser.CraneEnv(arguments.course, start_seconds=0, **OPTIONS)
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
