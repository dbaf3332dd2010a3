#!/usr/bin/env python3
"""A linear-quadratic regulator (LQR), with gains for each length of rope.

The state is the trolley's offset and speed, and the swing's angle and rate. The input is the
trolley's acceleration. Being feedback, it copes with wind, a starting swing and noise.
"""
import math
from functools import cache

from crane_loop import TICK, Crane, Speeds, clamp, run

STEP = 0.05  # seconds, of the model
Matrix = list[list[float]]


def dot(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b))


def transpose(a: Matrix) -> Matrix:
    return [list(column) for column in zip(*a)]


def product(a: Matrix, b: Matrix) -> Matrix:
    columns = transpose(b)
    return [[dot(row, column) for column in columns] for row in a]


@cache
def gains(length: int, gravity: float) -> list[float]:
    """Iterates the Riccati equation for theta'' = -(gravity theta + accel) / length."""
    rate = math.sqrt(gravity / length)
    cos, sin = math.cos(rate * STEP), math.sin(rate * STEP)
    a: Matrix = [[1, STEP, 0, 0], [0, 1, 0, 0], [0, 0, cos, sin / rate], [0, 0, -rate * sin, cos]]
    b = [STEP**2 / 2, STEP, (cos - 1) / gravity, -rate * sin / gravity]
    q = [0.5, 0.5, 0, length**2]  # the cost of each state's square, where the input's is 1
    p = [[0.0] * 4] * 4
    for _ in range(150):
        pa = product(p, a)
        bpa = product([b], pa)[0]
        k = [each / (1 + dot(product([b], p)[0], b)) for each in bpa]
        apa = product(transpose(a), pa)
        p = [[q[i] * (i == j) + apa[i][j] - bpa[i] * k[j] for j in range(4)] for i in range(4)]
    return k


def move(crane: Crane) -> Speeds:
    height, start = crane.travel_height(), crane["load_x"]
    speed, lifted, lowering = 0.0, False, False
    while True:
        length = crane["rope_length"]
        lifted = lifted or crane["load_y"] > height - 0.5
        # Wind holds the load aside, so the trolley parks upwind.
        target = (crane["goal_x"] if lifted else start) - length * math.sin(crane["rest"])
        offset = crane["trolley_x"] - target
        k = gains(max(1, round(length)), crane.tuning["gravity"])
        # A far goal is treated as a nearer one, which sets the cruising speed.
        cruise = min(0.8 * crane.tuning["trolley_speed"], 2 * crane.top_accel())
        state = [clamp(offset, cruise * k[1] / k[0]), speed, crane["theta"] - crane["rest"],
                 crane["omega"]]
        speed += clamp(-dot(k, state), crane.top_accel()) * TICK
        speed = clamp(speed, crane.tuning["trolley_speed"])

        miss = abs(offset) + crane["amplitude"] * length
        lowering = lifted and miss < (0.5 if lowering else 0.25)
        yield speed, crane.landing_speed() if lowering else crane.hoist_to(height)


if __name__ == "__main__":
    run(move)
