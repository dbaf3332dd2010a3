"""The package's copy of libhawser, with the types of the calls that it uses."""

import ctypes
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from importlib import resources
from typing import Any

# These mirror <hawser/course.h> and <hawser/batch.h>.
GAME_RACE, GAME_CRANE = 1, 2
ACTION_REPEAT, TICK_LIMIT, START_TICKS, VARY_WIND, AUTORESET = range(5)
COUNT_COLUMNS = 8
BATCH_MAX = 65536
FRAME_MAX = 4096
MESSAGE_SIZE = 512
TICK_HZ = 60

_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "status_text": (c_char_p, c_int),
    "course_load": (c_void_p, c_char_p, c_char_p, c_size_t),
    "course_destroy": (None, c_void_p),
    "course_game": (c_int, c_void_p),
    "course_warning": (c_char_p, c_void_p, c_int),
    "course_set_tuning": (c_int, c_void_p, c_char_p, c_double),
    "batch_create": (c_void_p, c_void_p, c_int),
    "batch_destroy": (None, c_void_p),
    "batch_set_option": (c_int, c_void_p, c_int, c_int),
    "batch_action_size": (c_int, c_void_p),
    "batch_observation_size": (c_int, c_void_p),
    "batch_action_name": (c_char_p, c_void_p, c_int),
    "batch_observation_name": (c_char_p, c_void_p, c_int),
    "batch_observation_limit": (c_double, c_void_p, c_int),
    "batch_reset": (c_int, c_void_p, c_int, POINTER(c_uint64)),
    "batch_observe": (c_int, *[c_void_p] * 3),
    "batch_step": (c_int, *[c_void_p] * 7),
    "batch_copy_episode": (c_int, c_void_p, c_int, c_void_p, c_int),
    "batch_replay": (c_int, c_void_p, c_int, c_int, c_char_p, POINTER(c_void_p), POINTER(c_size_t)),
    "batch_draw": (c_int, c_void_p, c_int, c_void_p, c_int, c_int),
}


def _load() -> ctypes.CDLL:
    loaded = ctypes.CDLL(str(resources.files("hawser") / "libhawser.so"))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(loaded, f"hawser_{name}")
        function.restype, function.argtypes = result, arguments
    return loaded


library = _load()


def check(status: int, subject: str) -> None:
    """Raises ValueError for any status but HAWSER_OK."""
    if status:
        raise ValueError(f"{subject}: {library.hawser_status_text(status).decode()}")
