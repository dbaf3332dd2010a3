"""Starts the programs of the soak test, and notes each one that ends badly."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

from database import PATIENCE, eventually

TOP = Path(__file__).resolve().parent.parent.parent
BIN = Path(os.environ["HAWSER_BIN"])
HOME = TOP / "build/soak"
HEAP_METER = HOME / "heap_meter.so"
SANITIZER_STATUS = 86
ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "HOME": str(HOME),
    "ASAN_OPTIONS": f"quarantine_size_mb=32:verify_asan_link_order=0:exitcode={SANITIZER_STATUS}",
    "UBSAN_OPTIONS": f"print_stacktrace=1:exitcode={SANITIZER_STATUS}",
}
SANITIZER_REPORT = re.compile(r"ERROR: \w+Sanitizer|: runtime error: ")
MISMATCH = "does not match the server's"  # a follower's run

faults = []
"""Each of these fails the soak test."""


class Setback(Exception):
    """A program gave up in good order, as it may when it is kicked or its room is removed."""


def last_lines(text, count=40):
    return "\n".join(text.splitlines()[-count:])


class Cli:
    """A running hawser-cli. As a context, it is interrupted at the end."""

    def __init__(self, *arguments):
        self.words = [str(word) for word in arguments]
        self.process = subprocess.Popen(
            [BIN / "hawser-cli", *self.words], cwd=HOME, env=ENVIRONMENT, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    def wait(self, seconds=PATIENCE):
        """Returns its stdout. It must succeed within that time."""
        try:
            out, err = self.process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            self.stop()
            raise Setback(f"{self}: not done after {seconds} s") from None
        self.judge(err)
        if self.process.returncode != 0:
            raise Setback(f"{self}: {err.strip()}")
        return out

    def stop(self, number=signal.SIGINT):
        self.process.send_signal(number)
        try:
            self.judge(self.process.communicate(timeout=PATIENCE)[1], number)
        except subprocess.TimeoutExpired:
            faults.append(f"{self}: does not stop")
            self.stop(signal.SIGKILL)

    def judge(self, err, sent=0):
        status = self.process.returncode
        if status not in (0, 1, -sent) or SANITIZER_REPORT.search(err) or MISMATCH in err:
            faults.append(f"{self}: status {status}\n{err}")

    def __str__(self):
        return " ".join(["hawser-cli", *self.words])


def cli_json(*arguments):
    return json.loads(Cli(*arguments).wait())


class Server:
    def __init__(self, name, port, store):
        self.name = name
        self.address = f"127.0.0.1:{port}"
        self.site = f"http://{self.address}"
        self.websocket = f"ws://{self.address}/ws"
        self.log = HOME / f"{name}.log"
        self.heap = HOME / f"{name}.heap"
        metered = {"LD_PRELOAD": str(HEAP_METER), "HAWSER_HEAP_FILE": str(self.heap)}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [BIN / "hawser-server", "--config", "server.ini", "--bind", "127.0.0.1", "--port",
                 str(port), "--http", self.address, "--data", name, "--store", store,
                 "--web-root", TOP / "build/web"],
                cwd=HOME, env=ENVIRONMENT | metered, stdin=subprocess.DEVNULL, stdout=log,
                stderr=log)
        eventually(lambda: self.site in self.log.read_text() or not self.is_running(), name)
        if not self.is_running():
            sys.exit(self.log.read_text())
        if not self.heap.exists():
            sys.exit(f"{BIN} was not built with the preset sanitizers")

    def is_running(self):
        return self.process.poll() is None

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.site + path, timeout=PATIENCE) as reply:
            return reply.read()

    def json(self, path):
        return json.loads(self.get(path))

    def players(self, room):
        rooms = self.json("/api/v1/rooms")
        return [player for each in rooms if each["name"] == room for player in each["players"]]

    def admin(self, *words):
        return cli_json("admin", "--data", self.name, "--json", *words)

    def mebibytes(self):
        """Of its heap."""
        return int.from_bytes(self.heap.read_bytes(), sys.byteorder) / (1 << 20)

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def await_exit(self):
        try:
            status = self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.process.kill()
            status = "none, as it did not stop"
        log = self.log.read_text()
        if status != 0 or SANITIZER_REPORT.search(log):
            faults.append(f"server {self.name}: status {status}\n{last_lines(log)}")
