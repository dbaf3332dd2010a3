"""A student's controller for class_test.c. Its argument says how well it goes."""
import json
import os
import signal
import sys

kind = sys.argv[1]
for line in sys.stdin:
    seen = json.loads(line)
    if seen["tick"] >= 60:
        if kind == "exits":
            sys.exit(3)
        if kind == "dies":
            os.kill(os.getpid(), signal.SIGKILL)
        if kind == "babbles":
            print("hello", flush=True)
    to_go = seen["goal_x"] - seen["trolley_x"]
    above = seen["load_y"] - seen["goal_y"]
    aside = seen["rope_length"] * seen["theta"]
    still = abs(to_go) + seen["rope_length"] * seen["amplitude"] < 0.5
    hoist = 0.3 if still else (above - 0.8) / 2
    trolley = 0.14 * to_go + 0.3 * aside if above > 0.3 else 0
    if kind == "sleeps":
        trolley = hoist = 0
    elif kind == "strays":
        trolley, hoist = 1, 0
    print(json.dumps({"trolley": trolley, "hoist": max(-1, min(1, hoist))}), flush=True)
    if seen["tick"] == 0:
        print("ready", file=sys.stderr, flush=True)
