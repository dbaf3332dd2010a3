"""The installed Python package, as its users meet it. `.ci/run gymnasium` runs this.

It takes the path of hawser-cli, and then unittest's arguments.
"""

import copy
import gc
import importlib.metadata
import json
import pathlib
import subprocess
import sys
import tempfile
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from numpy.testing import assert_allclose, assert_array_equal

import hawser

ROOT = pathlib.Path(__file__).resolve().parents[2]
CLI = sys.argv.pop(1)
CRANE, RACE = "Hawser/Crane-v0", "Hawser/Race-v0"


def cli(*arguments):
    return subprocess.check_output([CLI, *map(str, arguments)], text=True)


def play(env, steps, seed=0):
    """Random actions; returns the observations and the last info."""
    env.action_space.seed(seed)
    results = [env.step(env.action_space.sample()) for _ in range(steps)]
    return np.array([result[0] for result in results]), results[-1][4]


def named(env, observation):
    return dict(zip(env.unwrapped.observation_names, observation))


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.replay = pathlib.Path(folder.name) / "épisode.hawser"

    def verified(self):
        return json.loads(cli("verify", self.replay))


class Interface(Case):
    def test_check_env_passes_without_a_warning(self):
        for name, options in ((CRANE, {}), (RACE, {}), (CRANE, {"course": "single-move"}),
                              (CRANE, {"course": "quay-duo"}), (RACE, {"course": "belay"}),
                              (RACE, {"course": ROOT / "docs/examples/moving.tmj"})):
            with self.subTest(name=name, **options), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make(name, **options).unwrapped)

    def test_the_package_has_the_librarys_version(self):
        self.assertEqual(importlib.metadata.version("hawser"), hawser.__version__)

    def test_a_seed_decides_the_episode_and_those_after_it(self):
        for name in CRANE, RACE:
            env = gymnasium.make(name)
            starts = [[env.reset(seed=seed)[0], env.reset()[0]] for seed in (*range(10), 0)]
            assert_array_equal(starts[0], starts[-1])
            self.assertEqual(len({start.tobytes() for pair in starts for start in pair}), 20)

    def test_the_wind_differs_by_seed_unless_asked_not_to(self):
        for vary_wind, courses in (True, 3), (False, 1):
            env, hashes = hawser.CraneEnv("gale", vary_wind=vary_wind, start_seconds=0), set()
            for seed in range(3):
                env.reset(seed=seed)
                env.save_replay(self.replay)
                hashes.add(subprocess.check_output([CLI, "verify", self.replay],
                                                   stderr=subprocess.STDOUT))
            self.assertEqual(len(hashes), courses)

    def test_a_repeated_action_is_that_many_single_steps(self):
        single, repeated = hawser.CraneEnv(), hawser.CraneEnv(action_repeat=5)
        single.reset(seed=3)
        repeated.reset(seed=3)
        steps = [single.step([1, -0.5]) for _ in range(5)]
        observation, reward, *_ = repeated.step([1, -0.5])
        assert_array_equal(observation, steps[-1][0])
        self.assertAlmostEqual(reward, sum(step[1] for step in steps))

    def test_actions_are_clipped(self):
        env, ends = hawser.CraneEnv(action_repeat=200), []
        for action in [1, -1], [7, -np.inf]:
            env.reset(seed=1)
            ends.append(env.step(action)[0])
        assert_array_equal(*ends)

    def test_idling_costs_one_a_second_until_the_limit_truncates(self):
        env = hawser.CraneEnv(start_seconds=0, max_seconds=2, action_repeat=50)
        env.reset()
        steps = [env.step([0, 0]) for _ in range(3)]
        self.assertEqual([step[2:4] for step in steps], [(False, False)] * 2 + [(False, True)])
        self.assertEqual(steps[-1][4]["ticks"], 120)
        self.assertAlmostEqual(sum(step[1] for step in steps), -2)

    def test_the_reward_is_metres_gained_less_seconds_and_penalties(self):
        env = hawser.CraneEnv(start_seconds=0, action_repeat=300)
        before = named(env, env.reset()[0])
        observation, reward, _, _, info = env.step([0, 1])
        gained = named(env, observation)["goal_dy"] - before["goal_dy"]
        self.assertEqual(info["strikes"], 1)
        self.assertAlmostEqual(reward, gained - 5 - 4, places=4)

    def test_the_solvers_route_terminates_in_its_own_time(self):
        route = [json.loads(line) for line in cli("solve", "girders").splitlines()]
        changes = {line["tick"]: line for line in route}
        env = hawser.RaceEnv("girders", start_seconds=0)
        _, info = env.reset()
        keys, terminated, truncated = {}, False, False
        while not (terminated or truncated):
            keys = changes.get(info["ticks"], keys)
            if "aim" in keys:
                keys.update(aim_x=np.cos(np.radians(keys["aim"])),
                            aim_y=np.sin(np.radians(keys["aim"])))
            *_, terminated, truncated, info = env.step([keys.get(n, 0) for n in env.action_names])
        self.assertTrue(terminated)
        env.save_replay(self.replay)
        played = json.loads(cli("sim", "girders", "--inputs",
                                ROOT / "shared/course/builtin/girders.jsonl"))
        self.assertEqual(self.verified()["hash"], played["hash"])

    def test_observations_are_late_and_noisy_where_the_tuning_says(self):
        def thetas(**tuning):
            env = hawser.CraneEnv(tuning=tuning)
            env.reset(seed=4)
            return play(env, 600)[0][:, env.observation_names.index("theta")]

        true = thetas()
        assert_array_equal(thetas(observation_delay=0.25)[15:], true[:-15])
        assert_allclose(np.std(thetas(angle_noise=2) - true), np.radians(2), rtol=0.15)

    def test_a_state_brings_back_the_same_future_and_past(self):
        first = hawser.RaceEnv("regatta")
        first.reset(seed=5)
        play(first, 50)
        state = first.get_state()
        future, info = play(first, 50, seed=1)
        del first
        gc.collect()
        second = hawser.RaceEnv("regatta")
        second.set_state(state)
        assert_array_equal(play(second, 50, seed=1)[0], future)
        second.save_replay(self.replay)
        self.assertEqual(self.verified()["ticks"], info["ticks"])
        with self.assertRaisesRegex(ValueError, "same course"):
            hawser.RaceEnv().set_state(state)

    def test_a_copy_is_a_new_environment_with_the_same_options(self):
        env = hawser.CraneEnv("gale", start_seconds=2)
        assert_array_equal(copy.deepcopy(env).reset(seed=1)[0], env.reset(seed=1)[0])

    def test_frames_show_the_motion(self):
        for name in CRANE, RACE:
            env = gymnasium.make(name, render_mode="rgb_array", frame_size=(160, 90))
            env.reset(seed=1)
            before = env.render()
            play(env, 100)
            self.assertEqual((before.shape, before.dtype), ((90, 160, 3), np.uint8))
            self.assertTrue((before != env.render()).any())

    def test_mistakes_are_named(self):
        for options, cause in (({"course": "nowhere"}, "no such file or built-in course"),
                               ({"course": "girders"}, "not a crane course"),
                               ({"tuning": {"gravty": 1}}, "gravty.*no such tuning key"),
                               ({"tuning": {"gravity": -1}}, "out of range"),
                               ({"action_repeat": 0}, "from 1 to 600"),
                               ({"max_seconds": float("nan")}, "max_seconds")):
            with self.subTest(**options), self.assertRaisesRegex(ValueError, cause):
                hawser.CraneEnv(**options)
        for action, cause in ([np.nan, 0], "not a number"), ([1], "shape"):
            with self.assertRaisesRegex(ValueError, cause):
                hawser.CraneEnv().step(action)

    def test_the_order_of_tuning_keys_does_not_matter(self):
        env = hawser.CraneEnv("gale", tuning={"gravity": 9.81, "wind": 0})
        env.reset(seed=1)
        env.save_replay(self.replay)
        self.assertEqual(self.verified()["ticks"], 30)


class Vector(Case):
    def test_it_does_what_gymnasiums_own_vector_of_single_environments_does(self):
        options = {"max_seconds": 0.25, "action_repeat": 4}
        for name in CRANE, RACE:
            for mode in AutoresetMode:
                with self.subTest(name=name, mode=mode):
                    self.compare(
                        gymnasium.make_vec(name, 3, autoreset_mode=mode, **options),
                        gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **options))

    def compare(self, ours, theirs):
        self.assertIsInstance(ours, hawser.HawserVectorEnv)
        self.assertEqual(ours.observation_space, theirs.observation_space)
        self.assertTrue(data_equivalence(ours.reset(seed=7), theirs.reset(seed=7), exact=True))
        for _ in range(12):
            actions = ours.action_space.sample()
            got, wanted = ours.step(actions), theirs.step(actions)
            self.assertTrue(data_equivalence(got, wanted, exact=True), (got, wanted))
            if ours.autoreset_mode is AutoresetMode.DISABLED and got[3].any():
                for mask in np.array([[True, False, True], [False, True, False]]):
                    assert_array_equal(ours.reset(options={"reset_mask": mask})[0],
                                       theirs.reset(options={"reset_mask": mask})[0])

    def test_any_episode_is_a_replay_that_verifies(self):
        for name, course in zip((CRANE, RACE) * 2, ("gale", "regatta", "quay-duo", "belay")):
            envs = gymnasium.make_vec(name, 2, course=course, max_seconds=5, action_repeat=10)
            envs.reset(seed=11)
            _, last = play(envs, 30)
            _, present = play(envs, 8)
            for previous, info in (True, last), (False, present):
                envs.save_replay(1, self.replay, previous=previous)
                self.assertEqual(self.verified()["ticks"], info["ticks"][1])


class Example(Case):
    def test_it_learns_the_single_move_and_its_replay_verifies(self):
        example = ROOT / "library/python/examples/learn_single_move.py"
        subprocess.run([sys.executable, example, self.replay], check=True, stdout=subprocess.PIPE)
        self.assertTrue(self.verified()["finished"])


if __name__ == "__main__":
    unittest.main()
