"""Measures a real hawser-server whose broadcast is watched through the real nginx, on loopback."""

import collections
import functools
import json
import pathlib
import select
import socket
import tempfile
import time
from dataclasses import dataclass, field

import load
import nginx

INDEX = "/live/crane/index.json"
POLL_SECONDS = 1
SETTLING_SECONDS = 2
TICK_HZ = 60
FIRST_TICK = 1024  # of a server's rooms


@functools.lru_cache(maxsize=16)
def paths_in(index: bytes) -> list[str]:
    return list(json.loads(index)["segments"])


@functools.lru_cache(maxsize=16)
def first_tick_of(segment: bytes) -> int:
    """The second count after the magic, the format and the flags: see docs/protocol.md."""
    counts, shift = [0], 0
    for byte in segment[6:16]:
        counts[-1] |= (byte & 0x7F) << shift
        shift = shift + 7 if byte & 0x80 else 0
        if not shift:
            counts.append(0)
    return counts[1]


@dataclass
class Tally:
    seconds: float = 0
    server_cpu: float = 0
    nginx_cpu: float = 0
    passed_on: int = 0
    requests: int = 0
    received_bytes: int = 0
    segment_bytes: int = 0
    # For each segment that a viewer got: how long ago its first tick was played.
    behind: list[float] = field(default_factory=list)


class Viewer:
    """Asks for the index once a second, and for each new segment, on one connection."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.received = b""
        self.wanted: collections.deque[str] = collections.deque()  # the first is under way
        self.newest = ""

    def send(self) -> None:
        self.socket.sendall(f"GET {self.wanted[0]} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    def poll(self) -> None:
        if not self.wanted:
            self.wanted.append(INDEX)
            self.send()

    def read(self, tally: Tally, tick_zero: float) -> None:
        piece = self.socket.recv(1 << 16)
        if not piece:
            raise ConnectionError("nginx closed a viewer's connection")
        self.received += piece
        head, gap, body = self.received.partition(b"\r\n\r\n")
        if not gap or len(body) < int(head.partition(b"Content-Length: ")[2].partition(b"\r")[0]):
            return
        if not head.startswith(b"HTTP/1.1 200"):
            raise ConnectionError(f"{self.wanted[0]}: {head!r}")
        tally.requests += 1
        tally.received_bytes += len(self.received)
        self.received = b""
        if self.wanted.popleft() != INDEX:
            tally.segment_bytes += len(body)
            tally.behind.append(time.monotonic() - tick_zero - first_tick_of(body) / TICK_HZ)
        elif paths := paths_in(body):
            known = paths.index(self.newest) if self.newest in paths else max(len(paths) - 2, -1)
            self.wanted.extend(paths[known + 1:])
            self.newest = paths[-1]
        if self.wanted:
            self.send()


def watch(port: int, count: int, seconds: float, server: load.Server, cache: nginx.Nginx,
          tally: Tally) -> None:
    """Adds to the tally, once `count` viewers have settled. Their polls are spread evenly."""
    viewers = [Viewer(port) for _ in range(count)]
    by_descriptor = {viewer.socket.fileno(): viewer for viewer in viewers}
    tick_zero = time.monotonic() - (FIRST_TICK + server.metrics()["ticks_total"]) / TICK_HZ
    began, polls = time.monotonic(), 0

    def run_until(end: float, into: Tally) -> None:
        nonlocal polls
        while (now := time.monotonic()) < end:
            while began + polls * POLL_SECONDS / count <= now:
                viewers[polls % count].poll()
                polls += 1
            for descriptor, _ in ready.poll(0.002):
                by_descriptor[descriptor].read(into, tick_zero)

    def count_totals(sign: int) -> None:
        tally.seconds += sign * time.monotonic()
        tally.server_cpu += sign * server.cpu_seconds()
        tally.nginx_cpu += sign * cache.cpu_seconds()
        tally.passed_on += sign * len(cache.passed_on())

    with select.epoll() as ready:
        for descriptor in by_descriptor:
            ready.register(descriptor, select.EPOLLIN)
        run_until(began + SETTLING_SECONDS, Tally())
        count_totals(-1)
        run_until(time.monotonic() + seconds, tally)
        count_totals(+1)
    for viewer in viewers:
        viewer.socket.close()


def measure(programs: pathlib.Path, viewers: int, seconds: float) -> dict[int, Tally]:
    """One crane is driven by a real client. One viewer and all of them take turns, `seconds` in
    all for each, so that a drift in the machine's speed falls on both."""
    tallies = {1: Tally(), viewers: Tally()}
    arguments = ["--course", "quay", "--broadcast", "yes"]
    driver = [programs / "hawser-cli", "bot", "--room", "crane"]
    with (tempfile.TemporaryDirectory() as folder,
          load.hosting(programs, folder, arguments) as server,
          nginx.in_front_of(server.web, viewers) as cache,
          load.running([*driver, server.address], folder)):
        load.await_clients(server, 1)
        time.sleep(SETTLING_SECONDS)
        for count in (1, viewers, viewers, 1):
            watch(cache.port, count, seconds / 2, server, cache, tallies[count])
    return tallies
