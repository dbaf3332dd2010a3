"""What docs/cluster.md promises of the Nomad job. Start it with tests/nomad/run."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any, Callable

HERE = Path(__file__).resolve().parent
JOB = HERE.parent.parent / "packaging/hawser.nomad.hcl"
BIN = Path(os.environ["HAWSER_BIN"])
CLI = BIN / "hawser-cli"
SCRATCH = Path(sys.argv[1])
USER, PASSWORD = "nobody", "pass word#1"
SERVERS, PATIENCE, RUN_SECONDS = 3, 180, 45
BEGAN = time.monotonic()

# A heat starts on the admin's word. Its one bot stands still, and then walks to the finish.
CONFIG = "[room race]\nstart-together = yes\nrotation = dash.tmj\n"
SCRIPT = {"tick": RUN_SECONDS * 60, "move_x": 1}
COURSE = {"orientation": "orthogonal", "tilewidth": 10, "tileheight": 20, "layers": [
    {"type": "objectgroup", "name": "things", "objects": [
        {"class": "start", "point": True, "x": 0, "y": -6},
        {"class": "finish", "x": 8, "y": -200, "width": 10, "height": 200},
        {"class": "solid", "x": -100, "y": 0, "width": 2000, "height": 10}]}]}


def say(text: str) -> None:
    print(f"{time.monotonic() - BEGAN:4.0f} s  {text}", flush=True)


def run(*command: Any, user: Any = None) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          user=user, cwd=SCRATCH, timeout=PATIENCE)
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def start(name: str, *command: Any) -> "subprocess.Popen[bytes]":
    with (SCRATCH / f"{name}.log").open("w") as log:
        return subprocess.Popen([str(word) for word in command], stdout=log, stderr=log)


def eventually(look: Callable[[], Any], what: str) -> Any:
    """Returns the first result of `look` that is true. A refused connection counts as false."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            if found := look():
                return found
        except OSError:
            pass
        time.sleep(0.25)
    raise AssertionError(f"waited in vain for {what}")


def fetch(address: str, path: str) -> bytes:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(f"http://{address}{path}", timeout=10) as reply:
            return bytes(reply.read())
    except urllib.error.HTTPError as reply:
        if path != "/healthz":
            raise
        return reply.read()


def nomad(path: str) -> Any:
    return json.loads(fetch("127.0.0.1:4646", f"/v1/{path}"))


def api(address: str, path: str) -> Any:
    return json.loads(fetch(address, f"/api/v1/{path}"))


def isolate() -> None:
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "start it with tests/nomad/run"
    for switch in Path("/proc/sys/net/ipv6/conf").glob("*/disable_ipv6"):
        switch.write_text("1")
    run("ip", "link", "set", "lo", "up")
    for name in list(os.environ):
        if name.startswith("NOMAD_") or name.lower().endswith("_proxy"):
            del os.environ[name]
    os.environ.update(HOME=str(SCRATCH), XDG_DATA_HOME=str(SCRATCH / "player"))


def start_postgres() -> None:
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    (SCRATCH / "password").write_text(PASSWORD)
    run(programs / "initdb", "--no-sync", "-D", "postgres", "-U", "hawser", "-E", "UTF8",
        "--auth=scram-sha-256", "--pwfile=password", user=USER)
    run(programs / "pg_ctl", "start", "-D", "postgres", "-l", "postgres/log", "-o",
        f"-h 127.0.0.1 -k {SCRATCH / 'postgres'}", user=USER)


def prepare() -> None:
    for folder in ("postgres", "data"):
        (SCRATCH / folder).mkdir(mode=0o700)
        shutil.chown(SCRATCH / folder, USER)
    for version in ("old", "new"):
        (SCRATCH / version).mkdir()
        shutil.copy(BIN / "hawser-server", SCRATCH / version)
    (SCRATCH / "server.ini").write_text(CONFIG)
    (SCRATCH / "dash.tmj").write_text(json.dumps(COURSE))
    (SCRATCH / "dash.jsonl").write_text(json.dumps(SCRIPT))
    start("nomad", "nomad", "agent", "-config", HERE / "agent.hcl", "-data-dir", SCRATCH / "nomad")
    start_postgres()
    eventually(lambda: [node for node in nomad("nodes") if node["Status"] == "ready"], "Nomad")
    run("nomad", "var", "put", "nomad/jobs/hawser", f"store_password={PASSWORD}")


def submit(version: str) -> None:
    variables = {"store": "postgresql://hawser@127.0.0.1/postgres", "servers": SERVERS,
                 "program": SCRATCH / version / "hawser-server", "user": USER,
                 "data": SCRATCH / "data",
                 "flags": json.dumps(["--config", str(SCRATCH / "server.ini")])}
    run("nomad", "job", "run", "-detach",
        *(f"-var={name}={value}" for name, value in variables.items()), JOB)


def is_deployed(job_version: int) -> bool:
    deployment = nomad("job/hawser/deployment") or {}
    assert deployment.get("Status") != "failed", deployment
    return (deployment.get("JobVersion"), deployment.get("Status")) == (job_version, "successful")


def processes(version: str) -> dict[str, int]:
    """The process of each server of that version, by its address."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        words = path.read_text().split("\0")
        if words[0] == str(SCRATCH / version / "hawser-server"):
            found[f"127.0.0.1:{words[words.index('--port') + 1]}"] = int(path.parent.name)
    return found


def await_lists(version: str) -> dict[str, int]:
    def agree() -> dict[str, int]:
        servers = processes(version)
        lists = [{each["address"] for each in api(address, "servers")} for address in servers]
        return servers if lists == [set(servers)] * SERVERS else {}
    return dict(eventually(agree, "every server to list them all, and no other"))


def players(address: str) -> set[str]:
    return {player["name"] for player in api(address, "rooms")[0]["players"]}


def log_of(address: str, allocations: list[str]) -> str:
    for allocation in allocations:
        logs = SCRATCH / "nomad/alloc" / allocation / "alloc/logs"
        if f"listening on {address}\n" in (logs / "server.stdout.0").read_text():
            return (logs / "server.stderr.0").read_text()
    raise AssertionError(f"no allocation had {address}")


def check_replacement(address: str, process: int, bot: str) -> None:
    os.kill(process, signal.SIGKILL)
    eventually(lambda: processes("old").get(address, process) != process, "a new process")
    eventually(lambda: players(address) == {bot}, "its bot to come back")
    say("a killed server was replaced, and its bot is back")


def check_update(bots: dict[str, str]) -> None:
    allocations = [each["ID"] for each in nomad("job/hawser/allocations")]
    for address in bots:
        run(CLI, "admin", "start", "--data", "data", "--port", address.split(":")[1])
        eventually(lambda: api(address, "rooms")[0]["phase"] in ("countdown", "heat"), "a heat")
    submit("new")
    eventually(lambda: any(fetch(address, "/healthz").startswith(b"draining") for address in bots),
               "a server to drain")
    say("an old server is draining")
    eventually(lambda: is_deployed(1) and not processes("old"), "the update")
    servers = await_lists("new")
    eventually(lambda: set().union(*map(players, servers)) == set(bots.values()), "the bots")
    say("the new version has replaced the old, and has all the bots")

    interrupted = 0
    for address in bots:
        log = log_of(address, allocations)
        steps = [log.index(text) for text in ("podium room=race", " instead", "stopping: drained")]
        assert steps == sorted(steps), log
        interrupted += log.index("draining: SIGUSR1") < log.index("finish room=race")
    assert interrupted > 0, "no server was asked to stop during its heat"
    for address in servers:
        board = api(address, f"boards/{api(address, 'rooms')[0]['course_hash']}")
        assert sorted(record["name"] for record in board) == sorted(bots.values()), board
        assert all(record["time_ms"] > RUN_SECONDS * 1000 for record in board), board
    say(f"{interrupted} of {SERVERS} were stopped in mid-heat; every heat finished and is saved")


def main() -> None:
    prepare()
    submit("old")
    eventually(lambda: is_deployed(0), "the job")
    servers = await_lists("old")
    say(f"{SERVERS} servers are healthy, and list each other")

    bots = {address: f"bot{number}" for number, address in enumerate(servers)}
    clients = [start(name, CLI, "bot", address, "--name", name, "--room", "race", "--inputs",
                     SCRATCH / "dash.jsonl", "--runs", 2) for address, name in bots.items()]
    eventually(lambda: all(players(address) == {bots[address]} for address in bots), "the bots")
    victim = next(iter(servers))
    check_replacement(victim, servers[victim], bots[victim])
    check_update(bots)
    assert all(client.poll() is None for client in clients), "a bot lost its server"

    run("nomad", "job", "stop", "-detach", "hawser")
    eventually(lambda: not processes("new"), "the job to stop")
    say("passed")


if __name__ == "__main__":
    isolate()
    try:
        main()
    except Exception:
        for log in [*SCRATCH.glob("*.log"), *SCRATCH.glob("nomad/alloc/*/alloc/logs/*stderr.0")]:
            print(f"--- {log}", *log.read_text().splitlines()[-15:], sep="\n", file=sys.stderr)
        raise
