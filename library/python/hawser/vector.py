"""The vector environments, which step all their episodes in one call to C."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hawser.batch import Batch, Floats, Frame, Options, State
from hawser.course import CRANE, RACE, FilePath, Game

Info = dict[str, Any]
Flags = NDArray[np.bool_]


class HawserVectorEnv(VectorEnv[Floats, Floats, NDArray[Any]]):
    """What the crane and the race share. The other keyword arguments are those of `Options`."""

    game: ClassVar[Game]
    metadata = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, course: FilePath | None = None, *,
                 autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
                 **options: Any) -> None:
        self.autoreset_mode = mode = AutoresetMode(autoreset_mode)
        self._batch = batch = Batch(self.game, num_envs, Options(course, **options),
                                    autoreset=mode is AutoresetMode.NEXT_STEP)
        self.num_envs = batch.count
        self.metadata = {**batch.metadata(), "autoreset_mode": mode}
        self.render_mode = batch.options.render_mode
        self.single_action_space, self.action_names = batch.action_space, batch.action_names
        self.single_observation_space = batch.observation_space
        self.observation_names = batch.observation_names
        self.action_space = batch_space(batch.action_space, self.num_envs)
        self.observation_space = batch_space(batch.observation_space, self.num_envs)
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._has_reset = False

    def _info(self, mask: Flags) -> Info:
        counts = self._batch.counts.astype(np.int64)
        info: Info = {}
        for key, column in self.game.counts.items():
            info[key], info[f"_{key}"] = counts[:, column], mask.copy()
        return info

    def _observe(self, mask: Flags) -> tuple[Floats, Info]:
        self._batch.observe()
        return self._batch.observations.copy(), self._info(mask)

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: Info | None = None) -> tuple[Floats, Info]:
        """Environment n gets `seed` + n, or its own from a list.

        With options["reset_mask"], only those for which that is true are reset.
        """
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = seed
        mask = np.asarray((options or {}).get("reset_mask", self._everyone), np.bool_)
        if len(seeds) != self.num_envs or mask.shape != (self.num_envs,):
            raise ValueError(f"a list of seeds, or a reset_mask, must have {self.num_envs} items")
        for index in np.flatnonzero(mask).tolist():
            self._batch.reset(index, seeds[index], self.np_random)
        self._has_reset = True
        return self._observe(mask)

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        if not self._has_reset:
            raise ResetNeeded("call reset() before step()")
        batch = self._batch
        batch.step(actions, self.action_space.shape)
        observations, info = batch.observations.copy(), self._info(self._everyone)
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            observations, info = self._reset_ended(observations, info)
        return (observations, batch.rewards.copy(), batch.terminated.copy(), batch.truncated.copy(),
                info)

    def _reset_ended(self, observations: Floats, info: Info) -> tuple[Floats, Info]:
        ended = self._batch.terminated | self._batch.truncated
        if not ended.any():
            return observations, info
        final_info = self._info(ended)
        final_observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended).tolist():
            final_observations[index] = observations[index]
            self._batch.reset(index, None, self.np_random)
        observations, info = self._observe(self._everyone)
        return observations, {**info, "final_obs": final_observations, "_final_obs": ended,
                              "final_info": final_info, "_final_info": ended.copy()}

    def render(self) -> tuple[Frame, ...] | None:  # type: ignore[override]  # as in HawserEnv
        return tuple(map(self._batch.draw, range(self.num_envs))) if self.render_mode else None

    def get_state(self, index: int) -> State:
        return self._batch.get_state(index)

    def set_state(self, state: State, index: int | None = None) -> tuple[Floats, Info]:
        """Puts one environment, or else all, in a state. Returns what `reset` does."""
        for each in range(self.num_envs) if index is None else [index]:
            self._batch.set_state(each, state)
        self._has_reset |= index is None
        return self._observe(self._everyone)

    def save_replay(self, index: int, path: FilePath, *, name: str = "agent",
                    previous: bool = False) -> None:
        """Saves an episode so far, or with `previous` the one before its last reset."""
        self._batch.save_replay(index, path, name, previous)


class CraneVectorEnv(HawserVectorEnv):
    game = CRANE


class RaceVectorEnv(HawserVectorEnv):
    game = RACE
