"""What the crane's example controllers share: the loop, the site, and either kind of drive.

A controller is a generator. It is started for each move, to a box or to its cell, and each tick it
yields the speeds that it wants of the trolley and the hoist, in m/s.
"""
import json
import math
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

TICK = 1 / 60
Speeds = Iterator[tuple[float, float]]


class Block(NamedTuple):
    left: float
    right: float
    top: float


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


class Crane:
    def __init__(self, first: dict[str, Any]) -> None:
        self.seen = first
        self.task: dict[str, Any] = first["course"]["task"]
        self.tuning: dict[str, float] = first["course"]["tuning"]

    def __getitem__(self, name: str) -> float:
        """A member of the latest observation."""
        return float(self.seen[name])

    def load_mass(self) -> float:
        return self.tuning["spreader_mass"] + self["carrying"] * self.tuning["box_mass"]

    def top_accel(self) -> float:
        if self.tuning["force_drive"]:
            return self.tuning["trolley_force"] / (self.tuning["trolley_mass"] + self.load_mass())
        return self.tuning["trolley_accel"]

    def blocks(self) -> list[Block]:
        """What stands below, grown by the load's size, so that the load counts as a point."""
        boxes, seated = self.task["boxes"], self.seen["seated"]
        highest = self.task["boom"]["y"] - self.task["rope_min"]
        blocks = []
        for obstacle in self.task["obstacles"]:
            xs, ys = zip(*obstacle["points"])
            if min(ys) < highest:
                blocks.append(Block(min(xs), max(xs), max(ys)))
        for number, box in enumerate(boxes):
            place = box["cell" if number < seated else "start"]
            if not (self["carrying"] and place == boxes[seated]["start"]):
                half = box["width"] / 2
                blocks.append(Block(place["x"] - half, place["x"] + half,
                                    place["y"] + box["height"]))
        half = (boxes[seated]["width"] if self["carrying"] else self.task["spreader_width"]) / 2
        depth = boxes[seated]["height"] * self["carrying"]
        return [Block(left - half, right + half, top + depth) for left, right, top in blocks]

    def travel_height(self) -> float:
        """A load_y that is a metre clear of everything between here and the goal."""
        left, right = sorted((self["load_x"], self["goal_x"]))
        tops = [block.top for block in self.blocks() if block.left < right and block.right > left]
        return max([self["goal_y"], *tops]) + 1

    def hoist_to(self, height: float) -> float:
        """The hoist's speed that brings the load there, and stops in time."""
        above = self["load_y"] - height
        return clamp(2 * above, math.sqrt(self.tuning["hoist_accel"] * abs(above)))

    def landing_speed(self) -> float:
        return 0.4 + self.hoist_to(self["goal_y"]) / 2 - self["goal_vy"]

    def trolley_input(self, speed: float) -> float:
        """A drive by speed is told the speed. One by force needs a loop around it."""
        tuning = self.tuning
        if not tuning["force_drive"]:
            return speed / tuning["trolley_speed"]
        weight = 0 if self["resting"] else self.load_mass() * tuning["gravity"]
        pull = weight * math.sin(self["theta"]) - tuning["trolley_drag"] * speed
        gain = 1 / (0.1 + 2 * tuning["observation_delay"])
        force = tuning["trolley_mass"] * gain * (speed - self["trolley_v"]) - pull
        return force / tuning["trolley_force"]


def run(move: Callable[[Crane], Speeds]) -> None:
    for line in sys.stdin:
        seen = json.loads(line)
        if seen["tick"] == 0:
            crane, stage = Crane(seen), None
        crane.seen = seen
        if seen["finished"]:
            print("{}", flush=True)
            continue
        # A latch or a seat begins the next move, and a strike begins this one again.
        if stage != (now := (seen["seated"], seen["carrying"], seen["strikes"])):
            stage, speeds = now, move(crane)
        trolley, hoist = next(speeds)
        print(json.dumps({"trolley": clamp(crane.trolley_input(trolley), 1),
                          "hoist": clamp(hoist / crane.tuning["hoist_speed"], 1)}), flush=True)
