"""Races scripted bots over real TCP through a link with delay and loss, and prints what came of it
as JSON. Run it by measure(), which gives it a network namespace of its own."""

import fcntl
import heapq
import json
import os
import pathlib
import random
import select
import struct
import subprocess
import sys
import tempfile
import time

import load

RACERS = 20
SECONDS_MAX = 60
NEAR, FAR = "10.77.0.1", "10.77.0.2"
TUNSETIFF, IFF_TUN_WITHOUT_HEADER = 0x400454CA, 0x1001


def open_link(congestion_control: str) -> int:
    link = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(link, TUNSETIFF, struct.pack("16sH22x", b"lag", IFF_TUN_WITHOUT_HEADER))
    for command in ("link set lo up", f"address add {NEAR}/24 dev lag", "link set lag up"):
        subprocess.run(["ip", *command.split()], check=True)
    if congestion_control:
        pathlib.Path("/proc/sys/net/ipv4/tcp_congestion_control").write_text(congestion_control)
    return link


def reflect(link: int, delay: float, loss: float, bots: "subprocess.Popen[str]") -> None:
    """Sends each IPv4 packet back with its addresses swapped, which keeps its checksums. So the
    server and its clients each see the other at FAR."""
    chance = random.Random(1)
    due: list[tuple[float, bytes]] = []
    while bots.poll() is None:
        wait = max(due[0][0] - time.monotonic(), 0) if due else 0.1
        if select.select([link], [], [], wait)[0]:
            packet = os.read(link, 2048)
            if packet[0] >> 4 == 4 and chance.random() >= loss:
                swapped = packet[:12] + packet[16:20] + packet[12:16] + packet[20:]
                heapq.heappush(due, (time.monotonic() + delay, swapped))
        while due and due[0][0] <= time.monotonic():
            os.write(link, heapq.heappop(due)[1])


def race(programs: pathlib.Path, course: str, link: int, rtt: int, loss: int) -> dict[str, int]:
    cli = programs / "hawser-cli"
    with tempfile.TemporaryDirectory() as folder:
        route = pathlib.Path(folder, "route.jsonl")
        route.write_bytes(subprocess.check_output([cli, "solve", course]))
        offline = json.loads(subprocess.check_output([cli, "sim", course, "--inputs", route]))
        server = [programs / "hawser-server", "--course", course, "--http", f"{NEAR}:8080"]
        racers = [cli, "bot", f"ws://{FAR}:8080/ws", "--room", "practice", "--inputs", route,
                  "--count", str(RACERS), "--runs", "1", "--seconds", str(SECONDS_MAX)]
        with load.running(server, folder, stderr=subprocess.DEVNULL) as hosted:
            hosted.stdout.readline()
            with load.running(racers, folder, stderr=subprocess.DEVNULL) as bots:
                reflect(link, rtt / 2000, loss / 100, bots)
                report = json.loads(bots.stdout.read())
    exact = sum(run["hash"] == offline["hash"] for run in report["runs"])
    return {"joined": report["connected"], "exact": exact, "corrections": report["corrections"]}


def measure(programs: pathlib.Path, course: str, rtt: int, loss: int,
            congestion_control: str) -> dict[str, int]:
    """`rtt` is in ms, and `loss` in percent each way. An empty control is the system's."""
    arguments = [str(each) for each in (programs, course, rtt, loss, congestion_control)]
    apart = ["unshare", "--map-root-user", "--net", sys.executable, __file__]
    result: dict[str, int] = json.loads(subprocess.check_output([*apart, *arguments]))
    return result


if __name__ == "__main__":
    folder, course, rtt, loss, control = sys.argv[1:]
    print(json.dumps(race(pathlib.Path(folder), course, open_link(control), int(rtt), int(loss))))
