"""Measures a server with many records, a log that nobody reads, and readers of its pages."""

import contextlib
import http.client
import json
import os
import pathlib
import random
import signal
import sqlite3
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator

import load

COURSES = 16
RACERS = 16
READERS = 4
FETCHES = 200
PIPE_CHUNK = 4096


def store_records(data: pathlib.Path, count: int, played: bytes) -> None:
    """Spread evenly over the courses, the one that is played among them."""
    chance = random.Random(1)
    courses = [played, *(chance.randbytes(16) for _ in range(COURSES - 1))]
    players = [(f"player {number}", chance.randbytes(32)) for number in range(count)]
    rows = (
        (courses[i % COURSES], i // COURSES % 2, key, chance.randrange(30_000, 90_000), name)
        for i, (name, key) in enumerate(players)
    )
    with contextlib.closing(sqlite3.connect(data / "records.db")) as database, database:
        database.executemany("INSERT INTO names (name, key) VALUES (?, ?)", players)
        database.executemany(
            "INSERT INTO records"
            " (course, physics, bot, key, time_ms, name, course_name, hash, date)"
            " VALUES (?, 1, ?, ?, ?, ?, 'course', 0, 1700000000)",
            rows,
        )


def fetch(server: load.Server, path: str) -> float:
    """How long it took, in ms."""
    began = time.monotonic()
    with contextlib.closing(http.client.HTTPConnection(server.web, timeout=60)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        response.read()
        if response.status != 200:
            raise RuntimeError(f"GET {path} gave {response.status}")
    return (time.monotonic() - began) * 1000


def cpu_of(server: load.Server, path: str) -> float:
    """In ms for one request, while the server has nothing else to do."""
    before = server.cpu_seconds()
    for _ in range(FETCHES):
        fetch(server, path)
    return (server.cpu_seconds() - before) * 1000 / FETCHES


def cpu_after_saves(server: load.Server, data: pathlib.Path, path: str) -> float:
    """As cpu_of, but the database changes before each request, so no count can be reused."""
    before = server.cpu_seconds()
    with contextlib.closing(sqlite3.connect(data / "records.db")) as database:
        database.execute("PRAGMA synchronous = OFF")
        for _ in range(FETCHES):
            with database:
                database.execute("UPDATE records SET date = date + 1 WHERE id = 1")
            fetch(server, path)
    return (server.cpu_seconds() - before) * 1000 / FETCHES


@contextlib.contextmanager
def hosting_unread(programs: pathlib.Path, folder: str, course: str) -> Iterator[load.Server]:
    """Its stderr is a pipe that is full from just after the start."""
    fifo, log = pathlib.Path(folder, "fifo"), pathlib.Path(folder, "log")
    os.mkfifo(fifo)
    command = [programs / "hawser-server", "--bind", "127.0.0.1", "--port", "0", "--data", folder]
    command += ["--http", "127.0.0.1:0", "--course", course]
    with fifo.open("r+b", 0) as errors, load.running(command, folder, stderr=errors) as process:
        log.write_bytes(next(line for line in errors if b"web pages" in line))
        server = load.Server(process, log)
        filler = os.open(fifo, os.O_WRONLY | os.O_NONBLOCK)
        for size in (PIPE_CHUNK, 1):
            with contextlib.suppress(BlockingIOError):
                while True:
                    os.write(filler, bytes(size))
        os.close(filler)
        yield server


@contextlib.contextmanager
def reading(server: load.Server, paths: list[str]) -> Iterator[list[float]]:
    """Fetches pages without a pause, and gives the list of their times."""
    done = threading.Event()
    times: list[float] = []

    def read() -> None:
        while not done.is_set():
            times.extend([fetch(server, path) for path in paths])

    readers = [threading.Thread(target=read) for _ in range(READERS)]
    for reader in readers:
        reader.start()
    try:
        yield times
    finally:
        done.set()
        for reader in readers:
            reader.join()


def measure(programs: pathlib.Path, records: int, seconds: int, course: str) -> dict[str, float]:
    cli = programs / "hawser-cli"
    summary = subprocess.run([cli, "course", "check", course], check=True, stdout=subprocess.PIPE)
    played = json.loads(summary.stdout)["hash"]
    pages = ["/", f"/courses/{played}"]
    with tempfile.TemporaryDirectory() as folder:
        with load.hosting(programs, folder, ["--data", folder]):
            pass  # it makes the database
        store_records(pathlib.Path(folder), records, bytes.fromhex(played))
        with hosting_unread(programs, folder, course) as server:
            front_cpu, course_cpu = (cpu_of(server, page) for page in pages)
            changed_cpu = cpu_after_saves(server, pathlib.Path(folder), "/")
            search_cpu = cpu_of(server, "/search?q=player+9")
            command = [cli, "bot", server.address, "--count", str(RACERS), "--room", "practice"]
            with reading(server, pages) as times, load.running(command, folder) as bots:
                began, health = time.monotonic(), []
                while time.monotonic() < began + seconds:
                    health.append(fetch(server, "/healthz"))
                    time.sleep(0.05)
                bots.send_signal(signal.SIGINT)
                report = json.loads(bots.stdout.read())
                pages_a_second = len(times) / (time.monotonic() - began)
    return {
        "front_cpu": front_cpu,
        "course_cpu": course_cpu,
        "changed_cpu": changed_cpu,
        "search_cpu": search_cpu,
        "pages": pages_a_second,
        "health": sorted(health)[len(health) // 2],
        "snapshots": report["snapshots_per_client_s"],
    }
