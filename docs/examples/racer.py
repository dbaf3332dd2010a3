#!/usr/bin/env python3
"""A racer that runs right, hooks what is ahead, and lets go on the way up."""
import json
import sys

for line in sys.stdin:
    seen = json.loads(line)
    if seen["attached"]:
        grapple = seen["x"] < seen["anchor_x"] + 0.6 * seen["rope_length"]
    else:
        grapple = seen["hook"] is not None and seen["hook"][0] > seen["x"] and seen["vy"] < -1
    print(json.dumps({"move_x": 1, "grapple": grapple}), flush=True)
