"""A PostgreSQL server of a test's own, on a Unix socket in a temporary folder."""

import ctypes
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE = 120
PASSWORD = "correct-horse-battery"
PR_SET_PDEATHSIG = 1
PROGRAMS = max(Path("/usr/lib/postgresql").glob("*/bin/postgres"),
               key=lambda path: int(path.parts[-3])).parent


def dying_with_parent(number):
    return lambda: ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, number)


def eventually(look, what):
    """Returns the first result of `look` that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.05)
    return found


class Database:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hawser-postgres-"))
        self.process = None
        self.count = 0
        (self.folder / "password").write_text(PASSWORD)
        self.account = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self.account["user"] = "nobody"
            for path in self.folder, self.folder / "password":
                shutil.chown(path, "nobody")
        subprocess.run([PROGRAMS / "initdb", "-D", "data", "--username=hawser", "--no-sync",
                        "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8",
                        "--locale=C"], check=True, stdout=subprocess.DEVNULL, **self.account)
        self.start()

    def url(self, name="postgres", password=PASSWORD):
        return f"postgresql://hawser:{password}@/{name}?host={self.folder}"

    def start(self):
        """It never syncs, which only a crash of the machine would call for. Otherwise each recovery
        would first sync its files one by one, and that takes minutes on a slow disk."""
        with open(self.folder / "log", "a") as log:
            self.process = subprocess.Popen(
                [PROGRAMS / "postgres", "-D", "data", "-h", "", "-k", self.folder, "--fsync=off"],
                stderr=log, preexec_fn=dying_with_parent(signal.SIGQUIT), **self.account)
        ready = [PROGRAMS / "pg_isready", "--quiet", "--dbname", self.url()]
        eventually(lambda: subprocess.run(ready).returncode == 0, "the database")

    def crash(self):
        """Stops it at once, so that it must recover from its log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE)

    def sql(self, statement, url=None):
        return subprocess.check_output(
            [PROGRAMS / "psql", "-XAtc", statement, url or self.url()], text=True).strip()

    def create(self):
        """The URL of a new, empty database."""
        self.count += 1
        self.sql(f"CREATE DATABASE hawser{self.count}")
        return self.url(f"hawser{self.count}")

    def close(self):
        self.crash()
        shutil.rmtree(self.folder)
