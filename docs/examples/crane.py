#!/usr/bin/env python3
"""A crane controller: travel high, damp the swing, and lower once it is still."""
import json
import math
import sys

CRUISE_HEIGHT = 10.5


def clamp(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


for line in sys.stdin:
    seen = json.loads(line)
    length = seen["rope_length"]
    # Wind holds the load aside, so the trolley parks upwind of the goal.
    to_go = seen["goal_x"] - length * math.sin(seen["rest"]) - seen["trolley_x"]
    over_goal = abs(to_go) < 0.15 and seen["amplitude"] * length < 0.12
    near_goal = abs(to_go) < 0.4 and seen["load_y"] < CRUISE_HEIGHT - 1

    if over_goal or near_goal:
        hoist = min(4, 0.5 + 0.8 * (seen["load_y"] - seen["goal_y"]))
    else:
        hoist = seen["load_y"] - CRUISE_HEIGHT
    clear = seen["load_y"] > CRUISE_HEIGHT - 1.5 or abs(to_go) < 1
    # Moving the trolley towards the load takes energy out of the swing.
    speed = (clamp(0.45 * to_go, 4) if clear else 0) + 0.9 * length * (seen["theta"] - seen["rest"])
    print(json.dumps({"trolley": clamp(speed / 6.4, 1), "hoist": clamp(hoist / 4, 1)}), flush=True)
