"""The environments for one episode at a time."""

from typing import Any, ClassVar

import gymnasium
from gymnasium.utils import EzPickle
from numpy.typing import ArrayLike

from hawser.batch import Batch, Floats, Frame, Options, State
from hawser.course import CRANE, RACE, FilePath, Game


class HawserEnv(gymnasium.Env[Floats, Floats], EzPickle):
    """What the crane and the race share. The keyword arguments are those of `Options`."""

    game: ClassVar[Game]
    metadata = {"render_modes": ["rgb_array"], "render_fps": 60}

    def __init__(self, course: FilePath | None = None, **options: Any) -> None:
        EzPickle.__init__(self, course, **options)
        self._batch = batch = Batch(self.game, 1, Options(course, **options), autoreset=False)
        self.metadata = batch.metadata()
        self.render_mode = batch.options.render_mode
        self.action_space, self.action_names = batch.action_space, batch.action_names
        self.observation_space = batch.observation_space
        self.observation_names = batch.observation_names

    def _info(self) -> dict[str, Any]:
        counts = self._batch.counts[0].tolist()
        return {key: counts[column] for key, column in self.game.counts.items()}

    def _observe(self) -> tuple[Floats, dict[str, Any]]:
        self._batch.observe()
        return self._batch.observations[0].copy(), self._info()

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        self._batch.reset(0, seed, self.np_random)
        return self._observe()

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        batch = self._batch
        batch.step(action, self.action_space.shape)
        return (batch.observations[0].copy(), float(batch.rewards[0]), bool(batch.terminated[0]),
                bool(batch.truncated[0]), self._info())

    def render(self) -> Frame | None:  # type: ignore[override]  # Gymnasium's is a free TypeVar
        return self._batch.draw(0) if self.render_mode else None

    def get_state(self) -> State:
        return self._batch.get_state(0)

    def set_state(self, state: State) -> tuple[Floats, dict[str, Any]]:
        """Goes to a state of any environment on this course. Returns what `reset` does."""
        self._batch.set_state(0, state)
        return self._observe()

    def save_replay(self, path: FilePath, *, name: str = "agent", previous: bool = False) -> None:
        """Saves the episode so far, or with `previous` the one before the last reset."""
        self._batch.save_replay(0, path, name, previous)


class CraneEnv(HawserEnv):
    """Hawser/Crane-v0: carry each box to its cell, quickly and cleanly."""

    game = CRANE


class RaceEnv(HawserEnv):
    """Hawser/Race-v0: run and swing through the checkpoints to the finish."""

    game = RACE
