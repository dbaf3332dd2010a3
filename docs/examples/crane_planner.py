#!/usr/bin/env python3
"""Planning ahead: choose the load's path, and work out what the drives must do to follow it.

The rope always points along the load's acceleration less gravity and wind, so a smooth path fixes
the trolley's place and the rope's length. (The crane is "differentially flat".) Of many paths that
hoist and travel together, this takes the quickest that is clear and within the drives' limits.
"""
import math
from typing import NamedTuple

from crane_loop import TICK, Block, Crane, Speeds, run


def ease(distance: float, start: float, duration: float, time: float) -> tuple[float, float]:
    """The way gone and the acceleration, of a move whose first three derivatives end at 0."""
    s = max(0, min(1, (time - start) / duration))
    return (distance * s**4 * (35 - 84 * s + 70 * s**2 - 20 * s**3),
            distance * 420 * (s * (1 - s))**2 * (1 - 2 * s) / duration**2)


class Point(NamedTuple):
    x: float
    y: float
    trolley: float
    rope: float


class Path:
    """Up, across in `travel` seconds, and down. The hoisting overlaps the travel by a share."""

    def __init__(self, crane: Crane, height: float, travel: float, overlap: float) -> None:
        self.crane, self.travel = crane, travel
        self.x, self.y = crane["load_x"], crane["load_y"]
        self.across = crane["goal_x"] - self.x
        self.up, self.down = max(0, height - self.y), crane["goal_y"] + 0.5 - max(height, self.y)
        speed, accel = crane.tuning["hoist_speed"], crane.tuning["hoist_accel"]
        self.rise, self.fall = (max(1, 2.6 * abs(way) / speed, math.sqrt(10 * abs(way) / accel))
                                for way in (self.up, self.down))
        self.leave = self.rise * (1 - overlap)
        self.duration = max(self.leave + travel + self.fall * (1 - overlap), self.rise + self.fall)

    def at(self, time: float) -> Point:
        across, ax = ease(self.across, self.leave, self.travel, time)
        up, rising = ease(self.up, 0, self.rise, time)
        down, falling = ease(self.down, self.duration - self.fall, self.fall, time)
        x, y = self.x + across, self.y + up + down
        drop = self.crane.task["boom"]["y"] - y
        lead = drop * (ax - self.crane["wind"]) / (self.crane.tuning["gravity"] + rising + falling)
        return Point(x, y, x + lead, math.hypot(drop, lead))

    def is_possible(self, blocks: list[Block]) -> bool:
        crane, step = self.crane, 0.2
        last, last_speed = self.at(0), 0.0
        for count in range(1, math.ceil(self.duration / step) + 1):
            point = self.at(count * step)
            speed = (point.trolley - last.trolley) / step
            # Half a metre to spare, except straight above either end.
            spare = min(0.5, abs(point.x - self.x), abs(point.x - self.x - self.across))
            if (abs(speed) > 0.95 * crane.tuning["trolley_speed"]
                    or abs(speed - last_speed) / step > 0.8 * crane.top_accel()
                    or any(left - spare < point.x < right + spare and point.y < top + spare - 0.1
                           for left, right, top in blocks)):
                return False
            last, last_speed = point, speed
        return True


def move(crane: Crane) -> Speeds:
    height, blocks = crane.travel_height(), crane.blocks()
    paths = [Path(crane, height, travel, overlap)
             for travel in range(1, 60) for overlap in (1, 0.7, 0.4, 0)]
    paths.sort(key=lambda path: path.duration)
    path = next((path for path in paths if path.is_possible(blocks)), paths[-1])
    began = crane["tick"]
    while True:
        time = (crane["tick"] - began) * TICK
        now, soon = path.at(time), path.at(time + TICK)
        # What was observed is compared with the plan for that moment.
        due = path.at(time - crane.tuning["observation_delay"])
        # Feedback mends what the plan missed. To move towards a stray load damps its swing.
        stray = (crane["load_x"] - crane["trolley_x"]) - (due.x - due.trolley)
        trolley = ((soon.trolley - now.trolley) / TICK
                   + 0.5 * (due.trolley - crane["trolley_x"]) + 0.8 * stray)
        hoist = (soon.rope - now.rope) / TICK + due.rope - crane["rope_length"]
        landing = time > path.duration and abs(crane["load_x"] - crane["goal_x"]) < 0.25
        yield trolley, crane.landing_speed() if landing else hoist


if __name__ == "__main__":
    run(move)
