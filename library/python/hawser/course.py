"""Loading and tuning a course."""

import ctypes
import os
import warnings
import weakref
from collections.abc import Mapping
from dataclasses import dataclass

from hawser._library import GAME_CRANE, GAME_RACE, MESSAGE_SIZE, check, library

FilePath = str | os.PathLike[str]


@dataclass(frozen=True)
class Game:
    name: str
    number: int
    usual_course: str
    counts: Mapping[str, int]  # each key of an info, with its HawserCount


CRANE = Game("crane", GAME_CRANE, "quay",
             {"ticks": 0, "time_ms": 1, "seated": 2, "scuffs": 3, "strikes": 4})
RACE = Game("race", GAME_RACE, "girders",
            {"ticks": 0, "time_ms": 1, "checkpoints": 2, "respawns": 5})


class Course:
    """A HawserCourse, which never changes once it is made."""

    def __init__(self, game: Game, name: FilePath | None, tuning: Mapping[str, float]) -> None:
        name = game.usual_course if name is None else name
        message = ctypes.create_string_buffer(MESSAGE_SIZE)
        self.game = game
        self.handle: int = library.hawser_course_load(os.fsencode(name), message, MESSAGE_SIZE)
        if not self.handle:
            raise ValueError(message.value.decode(errors="replace"))
        weakref.finalize(self, library.hawser_course_destroy, self.handle)
        if library.hawser_course_game(self.handle) != game.number:
            raise ValueError(f"{name} is not a {game.name} course")
        self._warn()
        self._tune(tuning)

    def _warn(self) -> None:
        index = 0
        while warning := library.hawser_course_warning(self.handle, index):
            warnings.warn(warning.decode(errors="replace"), stacklevel=2)
            index += 1

    def _tune(self, tuning: Mapping[str, float]) -> None:
        """Tries a refused key again after the others, since one of them may make room for it."""
        waiting = list(tuning)
        while waiting:
            statuses = {
                key: library.hawser_course_set_tuning(self.handle, key.encode(), float(tuning[key]))
                for key in waiting
            }
            refused = [key for key in waiting if statuses[key]]
            if refused == waiting:
                check(statuses[refused[0]], f"tuning {refused[0]} = {tuning[refused[0]]}")
            waiting = refused
