"""Measures a real hawser-server under real clients, on loopback. Linux only: it reads /proc."""

import contextlib
import json
import os
import pathlib
import random
import re
import signal
import subprocess
import tempfile
import time
import urllib.request

SETTLING_SECONDS = 3
JOINING_SECONDS_MAX = 60
CHANGES_PER_SECOND = 4.6


class Server:
    """One with records, sealing and its web pages on."""

    def __init__(self, process, log):
        self.pid = process.pid
        self.address = process.stdout.readline().split()[-1]
        # The log has a thread of its own, so it can lag behind that line.
        while not (site := re.search(r"http.*?(127\.0\.0\.1:\d+)/", log.read_text())):
            if process.poll() is not None:
                raise RuntimeError(f"the server has stopped: {log.read_text()}")
            time.sleep(0.02)
        self.web = site.group(1)

    def metrics(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{self.web}/metrics", timeout=30) as page:
            lines = page.read().decode().splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name.removeprefix("hawser_"): float(value) for name, value in samples}

    def cpu_seconds(self):
        """Of all its threads, to the nanosecond."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def peak_megabytes(self):
        status = pathlib.Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status).group(1)) * 1024 / 1e6


@contextlib.contextmanager
def running(command, folder, **options):
    home = {"HOME": folder, "XDG_DATA_HOME": folder, "XDG_CACHE_HOME": folder}
    with subprocess.Popen(command, env=home, stdout=subprocess.PIPE, text=True, **options) as child:
        try:
            yield child
        finally:
            child.terminate()


@contextlib.contextmanager
def hosting(programs, folder, arguments):
    log = pathlib.Path(folder, "log")
    command = [programs / "hawser-server", "--bind", "127.0.0.1", "--port", "0"]
    command += ["--http", "127.0.0.1:0", *arguments]
    with log.open("w") as errors, running(command, folder, stderr=errors) as process:
        yield Server(process, log)


def watch(server, seconds):
    """The server's CPU in ms a second, and how much each metric rose a second."""
    before, cpu, began = server.metrics(), server.cpu_seconds(), time.monotonic()
    time.sleep(seconds)
    cpu, took = server.cpu_seconds() - cpu, time.monotonic() - began
    rates = {name: (value - before.get(name, 0)) / took for name, value in server.metrics().items()}
    return cpu * 1000 / took, rates


def await_clients(server, count):
    began = time.monotonic()
    while server.metrics()["clients"] < count and time.monotonic() < began + JOINING_SECONDS_MAX:
        time.sleep(0.05)
    return time.monotonic() - began


def measure(programs, count, seconds, course, spectate=False, websocket=False, one_core=False):
    """Racers drive the solver's route over and over. Spectators watch the server's own crane."""
    arguments = ["--course", course, "--bots", "1" if spectate else "0"]
    part = ["--room", "crane", "--spectate"] if spectate else ["--room", "practice"]
    return measure_swarm(programs, count, seconds, arguments, part, websocket, one_core)


def random_keys(seats, seconds):
    """The lines of an input script."""
    dice = random.Random(1)
    for tick in range(seconds * 60):
        for seat in range(seats):
            if dice.random() < CHANGES_PER_SECOND / 60:
                keys = {"move_x": dice.choice((-1, 0, 1, 1)), "reel": dice.choice((-1, 0, 1)),
                        "grapple": dice.random() < 0.6, "jump": dice.random() < 0.3}
                yield json.dumps({"tick": tick, "seat": seat} | keys) + "\n"


def measure_teams(programs, teams, seats, seconds, course):
    """Teams press keys at random, which is more often than on a route."""
    with tempfile.TemporaryDirectory() as folder:
        script = pathlib.Path(folder, "keys.jsonl")
        script.write_text("".join(random_keys(seats, seconds + 2 * JOINING_SECONDS_MAX)))
        return measure_swarm(programs, teams * seats, seconds, ["--course", course, "--bots", "0"],
                             ["--room", "team", "--inputs", script])


def pin(pid, cores):
    for thread in os.listdir(f"/proc/{pid}/task"):
        os.sched_setaffinity(int(thread), cores)


def measure_swarm(programs, count, seconds, arguments, part, websocket=False, one_core=False):
    """`arguments` are the server's, and `part` the bots'. With `one_core`, all the server's threads
    share one core, and the bots get the others."""
    arguments = ["--max-clients", str(count), "--max-per-address", str(count), *arguments]
    with tempfile.TemporaryDirectory() as folder, hosting(programs, folder, arguments) as server:
        address = f"ws://{server.web}/ws" if websocket else server.address
        command = [programs / "hawser-cli", "bot", address, "--count", str(count), *part]
        with running(command, folder) as bots:
            if one_core:
                first, *others = sorted(os.sched_getaffinity(0))
                pin(server.pid, [first])
                pin(bots.pid, others or [first])
            joined = await_clients(server, count)
            time.sleep(SETTLING_SECONDS)
            cpu, rates = watch(server, seconds)
            bots.send_signal(signal.SIGINT)
            report = json.loads(bots.stdout.read())
        passes = rates["tick_duration_seconds_count"]
        ticks_due = rates["ticks_total"] + rates["dropped_ticks_total"]
        return report | {
            "cpu": cpu,
            "joined": joined,
            "megabytes": server.peak_megabytes(),
            "within_8_ms": rates['tick_duration_seconds_bucket{le="0.008"}'] / passes,
            "on_time": rates['tick_duration_seconds_bucket{le="0.016"}'] / ticks_due,
            "ticks": rates["ticks_total"],
            "dropped": round(rates["dropped_ticks_total"] * seconds),
            "down": rates["sent_bytes_total"] / count,
            "up": rates["received_bytes_total"] / count,
        }


def measure_empty(programs, seconds):
    with tempfile.TemporaryDirectory() as folder, hosting(programs, folder, []) as server:
        time.sleep(SETTLING_SECONDS)
        return watch(server, seconds)[0], server.peak_megabytes()
