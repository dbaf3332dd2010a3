#!/usr/bin/env python3
"""Input shaping: make each move twice at half size, half a swing apart.

The second half cancels the swing that the first one starts. It never looks at the swing, so it
needs a still load and no wind.
"""
import math

from crane_loop import TICK, Crane, Speeds, run


def trapezoid(distance: float, top_speed: float, accel: float) -> list[float]:
    """The speed in each tick of a plain move: speed up, cruise, slow down."""
    peak = min(top_speed, math.sqrt(abs(distance) * accel))
    if peak < accel * TICK:
        return []
    ticks = math.ceil((abs(distance) / peak + peak / accel) / TICK)
    speeds = [min(peak, accel * TICK * min(tick, ticks - tick)) for tick in range(ticks)]
    scale = distance / (sum(speeds) * TICK)
    return [speed * scale for speed in speeds]


def shape(speeds: list[float], period: float) -> list[float]:
    """The zero-vibration (ZV) shaper."""
    wait = [0.0] * round(period / 2 / TICK)
    return [(first + second) / 2 for first, second in zip(speeds + wait, wait + speeds)]


def move(crane: Crane) -> Speeds:
    height = crane.travel_height()
    while abs(crane["load_y"] - height) > 0.1:
        yield 0, crane.hoist_to(height)

    place = crane["trolley_x"]
    period = 2 * math.pi * math.sqrt(crane["rope_length"] / crane.tuning["gravity"])
    plain = trapezoid(crane["goal_x"] - place, 0.9 * crane.tuning["trolley_speed"],
                      0.8 * crane.top_accel())
    for speed in shape(plain, period):
        # Inputs are rounded, so the trolley is also held to where it should be by now.
        yield speed + place - crane["trolley_x"], 0
        place += speed * TICK

    while True:
        yield place - crane["trolley_x"], crane.landing_speed()


if __name__ == "__main__":
    run(move)
