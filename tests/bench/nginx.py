"""Runs the real nginx with packaging/nginx.conf, on loopback and from a temporary folder."""

import contextlib
import pathlib
import socket
import subprocess
import tempfile
import time
from typing import Iterator

ROOT = pathlib.Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 60

# What /etc/nginx/nginx.conf would hold, and a log of the requests that get past the cache.
MAIN = """
daemon off;
pid nginx.pid;
worker_processes 1;
worker_rlimit_nofile {files};
events {{ worker_connections {files}; }}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    log_format path $uri;
    include hawser.conf;
}}
"""


def cpu_seconds(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)


class Nginx:
    def __init__(self, pid: int, port: int, folder: pathlib.Path) -> None:
        self.pid, self.port, self.folder = pid, port, folder

    def passed_on(self) -> list[str]:
        """The paths under /live/ that it has asked the server for."""
        return (self.folder / "passed.log").read_text().splitlines()

    def cpu_seconds(self) -> float:
        workers = pathlib.Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return sum(cpu_seconds(int(pid)) for pid in workers)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def configure(folder: pathlib.Path, port: int, upstream: str, viewers: int) -> None:
    text = (ROOT / "packaging" / "nginx.conf").read_text()
    for shipped, ours in (("listen 80;", f"listen 127.0.0.1:{port} backlog=4096;"),
                          ("127.0.0.1:7390", upstream),
                          ("/var/lib/nginx/hawser", "cache"),
                          ("access_log off;", "access_log passed.log path if=$upstream_addr;")):
        assert text.count(shipped) == 1, shipped
        text = text.replace(shipped, ours)
    (folder / "hawser.conf").write_text(text)
    (folder / "nginx.conf").write_text(MAIN.format(files=2 * viewers + 1024))


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def in_front_of(upstream: str, viewers: int = 100) -> Iterator[Nginx]:
    program = subprocess.check_output([ROOT / ".ci" / "nginx"], text=True).strip()
    with tempfile.TemporaryDirectory() as name:
        folder, port = pathlib.Path(name), free_port()
        folder.chmod(0o755)  # started as root, its workers run as nobody
        configure(folder, port, upstream, viewers)
        command = [program, "-p", name, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as process:
            try:
                deadline = time.monotonic() + PATIENCE_SECONDS
                while not is_listening(port):
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError("nginx did not start")
                    time.sleep(0.02)
                yield Nginx(process.pid, port, folder)
            finally:
                process.terminate()
