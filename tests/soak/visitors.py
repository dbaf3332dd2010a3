"""The kinds of visitor. Each function is one visit to a server, and returns once it has done what
it came for. Otherwise it raises one of SETBACKS."""

import http.client
import itertools
import json
import os
import random
import re
import signal
import subprocess
import time

from database import PATIENCE, eventually
from programs import HOME, TOP, Cli, Setback, faults, last_lines

SETBACKS = (Setback, AssertionError, OSError, http.client.HTTPException)
ROOMS = ["race", "practice", "yard", "crane", "team", "relay", "attic"]
numbers = itertools.count(1)


def fresh(word):
    return f"{word}{next(numbers)}"


def either_address(server):
    return random.choice([server.address, server.websocket])


def bad_link():
    return f"rtt={random.randrange(200)},loss={random.randrange(10)}"


def await_finish(bot):
    """A run that ends during the outage is not saved yet, so this counts finishes only."""
    report = json.loads(bot.wait())
    if not report["runs"] or report["disconnects"]:
        raise Setback(f"{bot}: {report}")


def await_arrival(server, room, name):
    eventually(lambda: any(player["name"] == name for player in server.players(room)), name)


def racer(server):
    await_finish(Cli("bot", server.address, "--room", "race", "--name", fresh("racer"), "--count",
                     3, "--seconds", 30, "--bad-link", bad_link()))


def websocket(server):
    await_finish(Cli("bot", server.websocket, "--room", "practice", "--name", fresh("socket"),
                     "--count", 2, "--runs", 2))


def crane(server):
    await_finish(Cli("bot", either_address(server), "--room", "crane", "--name", fresh("docker"),
                     "--runs", 1))


def team(server):
    """The first partner quits or is killed in a run. The team then finishes with another, or with
    the killed one back in their seat."""
    name = fresh("crew")

    def seat(number, player, *more):
        return Cli("bot", either_address(server), "--team", name, "--seat", number, "--name",
                   player, *more)

    def in_a_run():
        return any(player["name"] == f"{name}b" and player["run"]
                   for player in server.players("team"))

    with seat(0, f"{name}a"):
        killed = random.random() < 0.5
        with seat(1, f"{name}b") as partner:
            eventually(in_a_run, f"a run of {name}")
            partner.stop(signal.SIGKILL if killed else signal.SIGINT)
        await_finish(seat(1, f"{name}b" if killed else f"{name}c", "--runs", 1))


def spectator(server):
    Cli("watch", either_address(server), "--room", "practice", "--runs", 2).wait()


def follower(server):
    """Follows two finishes in the busiest room, and meanwhile another room."""
    with Cli("watch", server.site, "--room", random.choice(ROOMS), "--rewind", 30):
        Cli("watch", server.site, "--room", "practice", "--runs", 2).wait()


def passer_by(server):
    """Stays for a few seconds in any room, under a name that others have had."""
    role = ["--spectate"] if random.random() < 0.25 else []
    way = random.choice([[server.address, "--bad-link", bad_link()], [server.websocket]])
    Cli("bot", *way, "--room", random.choice(ROOMS), "--name", f"guest {random.randrange(20)}",
        "--count", random.randint(1, 6), "--seconds", random.randint(3, 12), *role).wait()


def killed(server):
    name, room = fresh("lost"), random.choice(["race", "yard", "crane", "relay"])
    with Cli("bot", either_address(server), "--room", room, "--name", name) as bot:
        await_arrival(server, room, name)
        time.sleep(random.uniform(0, 4))
        bot.stop(signal.SIGKILL)


def reader(server):
    for path in ("/", "/daily", "/search?q=racer", "/results", "/standings?room=race", "/metrics",
                 "/status.json", "/healthz", "/live/race/index.json", "/api/v1/servers",
                 "/api/v1/cups", "/api/v1/results?limit=50"):
        server.get(path)
    board = random.choice(server.json("/api/v1/boards"))["course_hash"]
    server.get(f"/courses/{board}")
    for record in server.json(f"/api/v1/boards/{board}?limit=2"):
        server.get(record["replay"])
    for heat in server.json("/api/v1/heats?limit=1"):
        server.get(f"/results/{heat['cup']}")
        server.get(f"/results/{heat['cup']}/{heat['heat']}")


def moderator(server):
    name = fresh("pest")
    with Cli("bot", either_address(server), "--room", "yard", "--name", name):
        await_arrival(server, "yard", name)
        server.admin("role", name, "referee")
        server.admin("mute", name, "--for", "1m")
        server.admin(*random.choice([("kick", name), ("ban", name, "--for", "1m")]))
    server.admin("say", "Mind the ropes")
    server.admin("bots", random.randrange(3), "--room", "yard")
    server.admin("next", "--room", random.choice(["yard", "relay"]))
    server.admin(random.choice(["status", "players", "bans", "mutes", "log", "held", "withheld"]))
    records = server.admin("records")
    if records:
        server.admin("withhold-record", random.choice(records)["id"])
        server.admin("restore-record", server.admin("withheld")[0]["record"])


def in_chromium(server, name, visit):
    done = subprocess.run(
        ["node", TOP / "tests/soak/browser.mjs", server.site, name, visit], text=True, cwd=HOME,
        env={**os.environ, "HOME": str(HOME), "HAWSER_PATIENCE": str(PATIENCE)},
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if "uncaught in the page" in done.stdout:
        faults.append(f"Chromium, {visit}:\n{done.stdout}")
    story = "\n".join(re.findall(r"^visit: (.*)", done.stdout, re.MULTILINE))
    (HOME / f"{name}.log").write_text(done.stdout)
    if done.returncode != 0:
        cause = re.search(r"failed: (.*)", story)
        raise Setback(f"Chromium: {cause[1] if cause else f'status {done.returncode}'}\n"
                      + last_lines(story if cause else done.stdout))


def browser_player(server):
    in_chromium(server, fresh("web"), "play")


def browser_partner(server):
    name = fresh("web")
    with Cli("bot", server.address, "--team", name, "--name", f"{name}b", "--inputs", "walk.jsonl"):
        in_chromium(server, name, "team")


def browser_follower(server):
    in_chromium(server, fresh("web"), "broadcast")


# The visitors of a queue take turns, and the queues run side by side.
QUEUES = [[racer], [websocket], [crane], [team], [spectator], [follower], [passer_by], [passer_by],
          [killed], [reader], [moderator], [browser_player, browser_partner, browser_follower]]
