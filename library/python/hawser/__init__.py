"""Hawser's crane and races as Gymnasium environments.

Importing this registers ``Hawser/Crane-v0`` and ``Hawser/Race-v0``.
"""

import gymnasium

from hawser._library import library
from hawser.batch import Options, State
from hawser.env import CraneEnv, HawserEnv, RaceEnv
from hawser.vector import CraneVectorEnv, HawserVectorEnv, RaceVectorEnv

__all__ = ["CraneEnv", "CraneVectorEnv", "HawserEnv", "HawserVectorEnv", "Options", "RaceEnv",
           "RaceVectorEnv", "State"]
__version__: str = library.hawser_version().decode()

gymnasium.register("Hawser/Crane-v0", "hawser:CraneEnv", vector_entry_point="hawser:CraneVectorEnv")
gymnasium.register("Hawser/Race-v0", "hawser:RaceEnv", vector_entry_point="hawser:RaceVectorEnv")
