"""soak.py SECONDS: the soak test, in the namespace that tests/soak/run makes."""

import itertools
import os
import random
import re
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from database import Database, eventually
from programs import HEAP_METER, HOME, TOP, Cli, Server, Setback, cli_json, faults
from visitors import QUEUES, SETBACKS, await_arrival

RELOAD_EVERY, OUTAGE = 20, 20  # seconds
MEBIBYTES_OF_GROWTH = 8  # the broadcasts' archive fills for ten minutes, and boards lengthen
CONFIGURATION = """
[server]
result-hook = cat >/dev/null
[limits]
max-per-address = 256
[room race]
rotation = hall.tmj
heat-seconds = 20
bots = {bots}
[room practice]
rotation = hall.tmj
bots = 1
[room yard]
mode = practice
rotation = girders, edited.tmj, regatta
keep-attempts = yes
[room crane]
rotation = {top}/docs/examples/task.tmj
keep-attempts = yes
[room team]
mode = team
rotation = team-hall.tmj
[room relay]
mode = team
heats = yes
heat-seconds = 20
rotation = leg-up, quay-duo, lock-keepers
"""
ATTIC = "[room attic]\nmode = practice\nrotation = girders\n"


def say(text):
    print(text, flush=True)


def prepare_home():
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir(parents=True)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", HEAP_METER, TOP / "tests/soak/heap_meter.c"],
                   check=True)
    halls = f"""import {{ writeHall }} from "{(TOP / 'tests/browser/support.mjs').as_uri()}";
                writeHall(".", 1), writeHall(".", 2);"""
    subprocess.run(["node", "--input-type=module", "--eval", halls], cwd=HOME, check=True,
                   stdout=subprocess.DEVNULL)
    (HOME / "walk.jsonl").write_text('{"tick": 0, "move_x": 1}\n'
                                     '{"tick": 0, "move_x": 1, "seat": 1}\n')
    Cli("key", "export", "-").wait()  # so that the visitors do not race to make one
    configure()


def configure():
    """Each time, a course has been edited and a room may have come or gone."""
    starter = (TOP / "docs/examples/starter.tmj").read_text()
    (HOME / "edited.tmj").write_text(
        re.sub(r'("x": *\d+),', rf"\g<1>.0{random.randrange(10)},", starter))
    (HOME / "server.ini").write_text(
        CONFIGURATION.format(bots=random.randrange(3), top=TOP) + random.choice(["", ATTIC]))


class Crowd:
    """Keeps visitors of every kind coming, each kind to one server after the other."""

    def __init__(self, servers):
        self.servers = servers
        self.kinds = list(dict.fromkeys(itertools.chain(*QUEUES)))
        self.begun, self.done = Counter(), Counter()
        self.owed = set(self.kinds)  # these have done no visit since `expect_all`
        self.setbacks = {}  # the last of each kind
        self.closed = threading.Event()
        self.threads = [threading.Thread(target=self.serve, args=[queue], daemon=True)
                        for queue in QUEUES]
        for thread in self.threads:
            thread.start()

    def serve(self, queue):
        for kind in itertools.cycle(queue):
            self.begun[kind] += 1
            self.visit(kind, self.servers[self.begun[kind] % len(self.servers)])
            if self.closed.wait(1):
                return

    def visit(self, kind, server):
        owed = self.owed
        try:
            kind(server)
            self.done[kind] += 1
            owed.discard(kind)
        except SETBACKS as setback:
            self.setbacks[kind] = setback
            with (HOME / "setbacks.log").open("a") as log:
                print(time.strftime("%T", time.gmtime()), kind.__name__,
                      f"on server {server.name}:", setback, file=log)
        except Exception:
            faults.append(traceback.format_exc())

    def expect_all(self):
        """Only visits that begin from now on count."""
        self.owed = set(self.kinds)

    def close(self):
        """Waits until every kind has done a visit, or has had three more tries."""
        limit = {kind: self.begun[kind] + 3 for kind in self.kinds}
        while not faults and any(self.begun[kind] <= limit[kind] for kind in list(self.owed)):
            check_running(self.servers)
            time.sleep(1)
        self.closed.set()
        if faults:
            return
        for thread in self.threads:
            thread.join()
        for kind in self.owed:
            faults.append(f"no {kind.__name__} did a visit after the outage: {self.setbacks[kind]}")

    def print_summary(self):
        say(f"{'visitor':18}{'came':>6}{'done':>6}  why the last one failed")
        for kind in self.kinds:
            why = str(self.setbacks.get(kind, "")).partition("\n")[0]
            say(f"{kind.__name__:18}{self.begun[kind]:6}{self.done[kind]:6}  {why}".rstrip())


def check_running(servers):
    for server in servers:
        if not server.is_running():
            faults.append(f"server {server.name} has stopped")


def churn(servers, database, crowd, seconds):
    """Reloads all along, with an outage half way. Returns each server's memory, by the second."""
    memory = {server: [] for server in servers}
    for second in range(seconds):
        check_running(servers)
        if faults:
            break
        for server in servers:
            memory[server].append(server.mebibytes())
        if second % RELOAD_EVERY == RELOAD_EVERY - 1:
            configure()
            for server in servers:
                server.process.send_signal(signal.SIGHUP)
        if second == (seconds - OUTAGE) // 2:
            database.crash()
        if second == (seconds + OUTAGE) // 2:
            database.start()
            crowd.expect_all()
        if second % 60 == 59:
            sizes = " and ".join(f"{memory[server][-1]:.1f}" for server in servers)
            say(f"after {second + 1} s: {crowd.done.total()} visits, {sizes} MiB of heap")
        time.sleep(1)
    return memory


def check_memory(server, samples):
    """Caches fill at first, so only the second half counts."""
    size = len(samples) // 6
    sixths = [statistics.median(samples[at * size:][:size]) for at in range(6)]
    say(f"server {server.name}: MiB of heap in each sixth of the time: "
        + " ".join(f"{sixth:.1f}" for sixth in sixths))
    if sixths[3] < sixths[4] < sixths[5] and sixths[5] - sixths[3] > MEBIBYTES_OF_GROWTH:
        faults.append(f"server {server.name}: its memory keeps growing")


def descriptors_at_rest(server):
    """The least over a second, once a request has opened the pages' connection to the database."""
    server.get("/api/v1/boards")
    counts = []
    for _ in range(20):
        time.sleep(0.05)
        counts.append(server.descriptors())
    return min(counts)


def check_rest(server, descriptors):
    """With all visitors gone, it has saved everything and holds no more files than at first."""
    try:
        eventually(lambda: server.admin("status")["saves"]["waiting"] == 0, "the last saves")
        eventually(lambda: descriptors_at_rest(server) <= descriptors, "its descriptors to close")
    except SETBACKS as setback:
        faults.append(f"server {server.name}: {setback}")
    lost = server.admin("status")["saves"]["lost"]
    log = server.log.read_text()
    reloads, saved = log.count(" reloaded rooms="), log.count(" saved course=")
    say(f"server {server.name}: {descriptors} descriptors at first and {server.descriptors()} now, "
        f"{reloads} reloads, {saved} records saved and {lost} lost")
    if lost or not saved or not reloads:
        faults.append(f"server {server.name}: it lost a record, saved none, or never reloaded")


def verify(server, row):
    file = HOME / f"replay-{threading.get_ident()}.hawser"
    try:
        file.write_bytes(server.get(row["replay"]))
        verified = cli_json("verify", file)
        if (verified["time_ms"], verified["hash"]) != (row["time_ms"], row["hash"]):
            raise Setback(f"it gives {verified}")
    except SETBACKS as setback:
        faults.append(f"{row} does not verify: {setback}")


def check_store(servers, store):
    records = cli_json("records", "--store", store)
    results = [row for row in cli_json("results", "--store", store)
               if row["finished"] and row["replay"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(verify, itertools.cycle(servers), records + results))
    kinds = {"people's records": [row for row in records if not row["bot"]],
             "bots' records": [row for row in records if row["bot"]],
             "teams' records": [row for row in records if "members" in row],
             "heats' results": [row for row in results if row.get("heat")],
             "cranes' attempts": [row for row in results if row["room"] == "crane"]}
    say("replayed: " + ", ".join(f"{len(rows)} {kind}" for kind, rows in kinds.items()))
    faults.extend(f"the store has no {kind}" for kind, rows in kinds.items() if not rows)


def stop(first, second):
    """One drains into the other, which is then stopped with that player in it."""
    with Cli("bot", first.address, "--room", "practice", "--name", "last"):
        await_arrival(first, "practice", "last")
        first.process.send_signal(signal.SIGUSR1)
        await_arrival(second, "practice", "last")
        second.process.terminate()
        second.process.wait()


def soak(servers, database, store, seconds):
    descriptors = {server: descriptors_at_rest(server) for server in servers}
    crowd = Crowd(servers)
    memory = churn(servers, database, crowd, seconds)
    crowd.close()
    crowd.print_summary()
    if faults:
        return
    for server in servers:
        check_memory(server, memory[server])
        check_rest(server, descriptors[server])
    check_store(servers, store)
    stop(*servers)


def main(seconds):
    if seconds < 3 * OUTAGE:
        sys.exit(f"a soak takes at least {3 * OUTAGE} seconds")
    if not (TOP / "build/web").is_dir():
        sys.exit("build/web is missing: build the browser game with ./run web")
    prepare_home()
    database = Database()
    store = database.create()
    servers = [Server("a", 36001, store), Server("b", 36002, store)]
    try:
        soak(servers, database, store, seconds)
    except SETBACKS:
        faults.append(traceback.format_exc())
    for server in servers:
        server.process.terminate()
        server.await_exit()
    database.close()
    for fault in faults:
        say(f"FAULT: {fault}")
    say(f"{'failed' if faults else 'passed'}; the logs are in {HOME}")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
