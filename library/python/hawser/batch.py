"""A batch of episodes in libhawser, on which both kinds of environment stand."""

import ctypes
import operator
import weakref
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike, NDArray

from hawser import _library as c
from hawser._library import TICK_HZ, check, library
from hawser.course import Course, FilePath, Game

Floats = NDArray[np.float32]
Frame = NDArray[np.uint8]


@dataclass(frozen=True)
class Options:
    """The keyword arguments that every environment takes.

    Attributes:
        course: A built-in course's name, or the path of a Tiled map.
        tuning: Changes to the course's tuning, by key.
        action_repeat: The ticks of 1/60 s for which a step holds its action.
        max_seconds: The game time after which an episode is truncated.
        start_seconds: For how long seeded sideways inputs are played before an episode begins.
        vary_wind: Whether each episode draws its own wind, on a crane course that has any.
        render_mode: None, or "rgb_array".
        frame_size: The width and height of a rendered frame.
    """

    course: FilePath | None = None
    tuning: Mapping[str, float] = field(default_factory=dict)
    action_repeat: int = 1
    max_seconds: float = 180
    start_seconds: float = 0.5
    vary_wind: bool = True
    render_mode: str | None = None
    frame_size: tuple[int, int] = (640, 400)

    def __post_init__(self) -> None:
        _require("action_repeat", operator.index(self.action_repeat), 1, 600)
        _require("max_seconds", self.max_seconds, 1 / TICK_HZ, 3580)
        _require("start_seconds", self.start_seconds, 0, 10)
        for side in self.frame_size:
            _require("a side of frame_size", operator.index(side), 1, c.FRAME_MAX)
        if self.render_mode not in (None, "rgb_array"):
            raise ValueError(f'render_mode is {self.render_mode!r}, but must be "rgb_array"')


def _require(name: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise ValueError(f"{name} is {value}, but must be from {least:g} to {most:g}")


def _by_seat(names: list[str]) -> tuple[str, ...]:
    """Adds _N to the names of seat N, as a trace does."""
    size = len(set(names))
    return tuple(f"{name}_{i // size}" if i >= size else name for i, name in enumerate(names))


def _create(owner: object, course: Course, count: int) -> int:
    """A HawserBatch that lasts as long as `owner`."""
    handle: int = library.hawser_batch_create(course.handle, count)
    weakref.finalize(owner, library.hawser_batch_destroy, handle)
    return handle


class _Handle:
    """The owner of memory in C, to which a copy would hold a dangling pointer."""

    def __reduce__(self) -> str:
        raise TypeError("this cannot be pickled or copied")


class State(_Handle):
    """One moment of an episode, with its past, to go back to. It never changes."""

    def __init__(self, course: Course, batch: int, index: int) -> None:
        self.handle = _create(self, course, 1)
        check(library.hawser_batch_copy_episode(self.handle, 0, batch, index), "the state")


class Batch(_Handle):
    """Each call overwrites the arrays, so copy what is to be kept."""

    def __init__(self, game: Game, count: int, options: Options, autoreset: bool) -> None:
        _require("num_envs", operator.index(count), 1, c.BATCH_MAX)
        self.count, self.options = int(count), options
        self._course = Course(game, options.course, options.tuning)
        self._handle = handle = _create(self, self._course, self.count)
        for option, value in ((c.ACTION_REPEAT, options.action_repeat),
                              (c.TICK_LIMIT, round(options.max_seconds * TICK_HZ)),
                              (c.START_TICKS, round(options.start_seconds * TICK_HZ)),
                              (c.VARY_WIND, bool(options.vary_wind)), (c.AUTORESET, autoreset)):
            check(library.hawser_batch_set_option(handle, option, int(value)), "an option")

        actions = range(library.hawser_batch_action_size(handle))
        columns = range(library.hawser_batch_observation_size(handle))
        self.action_names = _by_seat(
            [library.hawser_batch_action_name(handle, i).decode() for i in actions])
        self.observation_names = _by_seat(
            [library.hawser_batch_observation_name(handle, i).decode() for i in columns])
        limits = np.array([library.hawser_batch_observation_limit(handle, i) for i in columns],
                          np.float32)
        self.action_space = Box(-1, 1, (len(actions),), np.float32)
        self.observation_space = Box(-limits, limits, dtype=np.float32)

        self._actions = np.zeros((count, len(actions)), np.float32)
        self.observations: Floats = np.zeros((count, len(columns)), np.float32)
        self.rewards: NDArray[np.float64] = np.zeros(count, np.float64)
        self.terminated: NDArray[np.bool_] = np.zeros(count, np.bool_)
        self.truncated: NDArray[np.bool_] = np.zeros(count, np.bool_)
        self.counts: NDArray[np.uint32] = np.zeros((count, c.COUNT_COLUMNS), np.uint32)
        arrays: tuple[NDArray[Any], ...] = (self._actions, self.observations, self.rewards,
                                            self.terminated, self.truncated, self.counts)
        self._step_arguments = [ctypes.c_void_p(address) for address in
                                (handle, *(array.ctypes.data for array in arrays))]
        self._seeded = [False] * count

    def metadata(self) -> dict[str, Any]:
        return {"render_modes": ["rgb_array"], "render_fps": TICK_HZ / self.options.action_repeat}

    def reset(self, index: int, seed: int | None, entropy: np.random.Generator) -> None:
        """`entropy` seeds an episode that has never had a seed. Call `observe` afterwards."""
        if seed is None and not self._seeded[index]:
            seed = int(entropy.integers(2**63))
        self._seeded[index] = True
        pointer = None if seed is None else ctypes.c_uint64(int(seed))
        check(library.hawser_batch_reset(self._handle, index, pointer), "reset")

    def observe(self) -> None:
        check(library.hawser_batch_observe(self._handle, self.observations.ctypes.data,
                                           self.counts.ctypes.data), "observing")

    def step(self, actions: ArrayLike, shape: tuple[int, ...] | None) -> None:
        if np.shape(actions) != shape:
            raise ValueError(f"the action has the shape {np.shape(actions)}, and not {shape}")
        self._actions[...] = actions
        check(library.hawser_batch_step(*self._step_arguments), "the action")

    def _checked(self, index: int) -> int:
        if not 0 <= index < self.count:
            raise IndexError(f"there is no environment {index} among {self.count}")
        return operator.index(index)

    def get_state(self, index: int) -> State:
        return State(self._course, self._handle, self._checked(index))

    def set_state(self, index: int, state: State) -> None:
        """Call `observe` afterwards."""
        check(library.hawser_batch_copy_episode(self._handle, self._checked(index), state.handle,
                                                0), "the state")
        self._seeded[index] = True

    def save_replay(self, index: int, path: FilePath, name: str, previous: bool) -> None:
        start, size = ctypes.c_void_p(), ctypes.c_size_t()
        check(library.hawser_batch_replay(self._handle, self._checked(index), previous,
                                          name.encode(), start, size), "the replay")
        Path(path).write_bytes(ctypes.string_at(start, size.value))

    def draw(self, index: int) -> Frame:
        width, height = map(int, self.options.frame_size)
        frame = np.empty((height, width, 3), np.uint8)
        check(library.hawser_batch_draw(self._handle, index, frame.ctypes.data, width, height),
              "the frame")
        return frame
