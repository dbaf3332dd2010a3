#!/usr/bin/env python3
"""postgres_test.py BUILD [TEST]...: the store's tests, and real servers, on a real PostgreSQL.

All traffic is on loopback or a Unix socket.
"""

import contextlib
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

from database import PASSWORD, PATIENCE, PROGRAMS, Database, dying_with_parent, eventually

BUILD = Path(sys.argv[1]).resolve()
FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
OUTAGE_SECONDS = 20
STORE_TESTS = ["shared_store_store_contract_test", "shared_store_store_test",
               "shared_store_results_test", "shared_store_sharing_test",
               "server_records_following_test", "postgres_lost_commits"]
CONFIGURATION = """
[limits]
max-per-address = 256
[room practice]
mode = practice
rotation = girders
[room class]
mode = practice
rotation = girders
keep-attempts = yes
"""


def setUpModule():
    global database
    database = Database()
    unittest.addModuleCleanup(database.close)


class Server:
    def __init__(self, case, name, *arguments):
        self.data = name
        self.log_path = case.home / f"{name}.log"
        with open(self.log_path, "a") as log:
            self.process = case.start("hawser-server", "--config", "server.ini", "--bind",
                                      "127.0.0.1", "--port", "0", "--http", "127.0.0.1:0",
                                      "--data", name, *arguments, stderr=log)
        lines = [self.process.stdout.readline() for _ in range(2)]
        case.assertRegex(lines[0], "^listening on ", self.log())
        self.address = lines[0].split()[-1]
        self.site = re.search(r"http://127\.0\.0\.1:\d+", lines[1])[0]

    def log(self):
        return self.log_path.read_text()

    def joins(self, name):
        return len(re.findall(rf" join .* name={re.escape(name)}\n", self.log()))

    def saved(self):
        """The best time that it has called saved, by name."""
        found = re.findall(r"\bsaved course=girders time_ms=(\d+) name=(.*)\n", self.log())
        return {name: int(time_ms) for time_ms, name in found}

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(self.site + path, timeout=PATIENCE) as reply:
                return reply.read()
        except urllib.error.HTTPError as refusal:
            return refusal.read()


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.home = Path(tempfile.mkdtemp(prefix="hawser-cluster-"))
        self.addCleanup(shutil.rmtree, self.home)
        (self.home / "server.ini").write_text(CONFIGURATION)
        self.url = database.create()

    def start(self, program, *arguments, user="ada", stderr=subprocess.PIPE):
        process = subprocess.Popen(
            [BUILD / "bin" / program, *arguments], cwd=self.home, text=True,
            env={"PATH": os.environ["PATH"], "HOME": str(self.home / user)},
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr,
            preexec_fn=dying_with_parent(signal.SIGKILL))
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=PATIENCE)
        self.assertNotIn(PASSWORD, out + (err or ""))
        if status is not None:
            self.assertEqual(process.returncode, status, f"{process.args}: {err}")
        return subprocess.CompletedProcess(process.args, process.returncode, out, err)

    def cli(self, *arguments, status=0, user="ada"):
        return self.finish(self.start("hawser-cli", *arguments, user=user), status)

    def cli_json(self, *arguments):
        return json.loads(self.cli(*arguments).stdout)

    def serve(self, name):
        return Server(self, name, "--store", self.url)

    def refusal(self, server, name, user="ada"):
        """What a bot says once it has been refused, or else has joined."""
        earlier = server.joins(name)
        bot = self.start("hawser-cli", "bot", server.address, "--name", name, user=user)
        eventually(lambda: bot.poll() is not None or server.joins(name) > earlier, "an answer")
        bot.terminate()
        return self.finish(bot, status=None).stderr

    def assert_verifies(self, server, row):
        (self.home / "run.hawser").write_bytes(server.get(row["replay"]))
        verified = self.cli_json("verify", "run.hawser")
        self.assertEqual((verified["time_ms"], verified["hash"]), (row["time_ms"], row["hash"]))


class Store(Case):
    def test_the_stores_own_tests(self):
        for name in STORE_TESTS:
            with self.subTest(name):
                subprocess.run([BUILD / "tests" / name], check=True, env={
                    **os.environ, "HAWSER_TEST_STORE": self.url, "CK_VERBOSITY": "normal"})

    def test_what_waiting_cannot_mend_is_refused_at_the_start(self):
        def refusal(url):
            server = self.start("hawser-server", "--bind", "127.0.0.1", "--port", "0", "--data",
                                "data", "--store", url)
            return self.finish(server, status=1).stderr

        said = refusal(database.url(password="wrong-horse"))
        self.assertIn("password authentication failed", said)
        self.assertNotIn("wrong-horse", said)
        self.assertIn("does not exist", refusal(database.url("absent")))
        self.assertIn("start hawser-server on it once",
                      self.cli("records", "--store", self.url, status=1).stderr)
        database.sql("CREATE TABLE hawser_schema AS SELECT 99 AS version", self.url)
        self.assertIn("newer Hawser", refusal(self.url))

    def test_checking_the_configuration_shows_no_password(self):
        checked = self.finish(self.start("hawser-server", "--check-config", "--store", self.url))
        self.assertIn("/hawser", checked.stdout)
        self.finish(self.start("hawser-server", "--stor3=" + self.url), status=2)
        self.cli("records", "--data", self.url, status=1)


class Migration(Case):
    def listed(self, command, *source):
        return [{**row, "id": None, "replay": None} for row in self.cli_json(command, *source)]

    def test_a_folder_moves_in_once(self):
        old = Server(self, "old")
        self.cli("bot", old.address, "--room", "class", "--name", "Zoë", "--count", "3",
                 "--runs", "1")
        banned = self.cli_json("records", "--data", "old")[0]
        self.cli("admin", "ban", banned["key"], "--data", "old")
        old.process.terminate()
        self.finish(old.process)

        migrate = ("migrate", "--data", "old", "--store", self.url)
        report = self.cli_json(*migrate)
        self.assertEqual((report["records"], report["names"]), (3, 3))
        self.assertGreaterEqual(report["results"], 3)
        again = self.cli_json(*migrate)
        for key in "records", "names", "results", "entries":
            self.assertEqual(again[key], 0, key)
        new = self.serve("new")
        for command in "records", "results":
            self.assertEqual(self.listed(command, "--store", self.url),
                             self.listed(command, "--data", "old"))
            self.assert_verifies(new, self.cli_json(command, "--store", self.url)[0])
        self.assertIn("banned", self.refusal(new, banned["name"]))
        self.assertIn("belongs to another", self.refusal(new, banned["name"], user="stranger"))

        self.cli("admin", "remove-record", "1", "--data", "new")
        self.cli(*migrate)
        self.assertEqual(len(self.cli_json("records", "--store", self.url)), 2)

    def test_a_running_server_is_not_listed_in_the_database(self):
        Server(self, "old")
        with contextlib.closing(sqlite3.connect(self.home / "old/records.db")) as folder:
            eventually(lambda: folder.execute(
                "SELECT 1 FROM entries WHERE kind = 'server'").fetchall(), "its listing")
        report = self.cli_json("migrate", "--data", "old", "--store", self.url)
        self.assertEqual(report["entries"], 0)

    def test_a_released_folder_moves_in_with_its_bans(self):
        (self.home / "old/bans").mkdir(parents=True)
        shutil.copy(FIXTURES / "records-1.db", self.home / "old/records.db")
        (self.home / "old/bans/127.0.0.1.json").write_text(
            '{"target": "127.0.0.1", "expires": null, "reason": "long ago"}\n')
        moved = self.cli("migrate", "--data", "old", "--store", self.url)
        self.assertIn("whose replay is not in the data folder", moved.stderr)
        records = self.listed("records", "--data", "old")
        self.assertTrue(records)
        self.assertEqual(self.listed("records", "--store", self.url), records)
        self.assertIn("long ago", self.refusal(self.serve("new"), "Ann"))


class ReleasedDump(Case):
    def assert_still_says(self, rows, released, unless=()):
        """A row may have gained members."""
        self.assertTrue(released)
        self.assertEqual(len(rows), len(released))
        for row, old in zip(rows, released):
            old = {key: value for key, value in old.items() if key not in unless}
            self.assertEqual({key: row[key] for key in old}, old)

    def serve_dump(self, fixtures):
        subprocess.run([PROGRAMS / "psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f",
                        fixtures / "postgres.sql", self.url], check=True, stdout=subprocess.DEVNULL)
        database.sql("UPDATE entries SET expires = NULL WHERE kind = 'act'", self.url)
        (self.home / "server.ini").write_text(  # so that it prints its site's own address
            re.sub("public-url.*", "", (fixtures / "data.ini").read_text()))
        return self.serve("data")

    def assert_listed_as_released(self, server, fixtures):
        for command in "records", "results":
            rows = self.cli_json(command, "--store", self.url)
            released = json.loads((fixtures / f"{command}.json").read_text())
            self.assert_still_says(rows, released, unless=("id", "replay"))
            for row in rows:
                self.assert_verifies(server, row)
        for command, released in json.loads((fixtures / "admin.json").read_text()).items():
            rows = self.cli_json("admin", *command.split(), "--data", "data", "--json")
            self.assert_still_says(rows, released)

    def test_a_held_run_and_a_private_result_of_the_second_release_stay_so(self):
        fixtures = FIXTURES / "0.2.0/unlisted"
        server = self.serve_dump(fixtures)
        self.assert_listed_as_released(server, fixtures)
        listed = json.loads(server.get("/api/v1/results"))
        self.assertEqual([row["room"] for row in listed], ["open"])

        self.cli("admin", "approve", "7c0851f474", "--data", "data")
        approved = self.cli_json("records", "--store", self.url)[0]
        self.assertEqual((approved["name"], approved["time_ms"]), ("grey", 4204))
        self.assert_verifies(server, approved)

    def test_the_database_of_the_second_release_is_served_and_added_to(self):
        fixtures = FIXTURES / "0.2.0"
        shutil.copytree(fixtures / "maps", self.home / "maps")
        server = self.serve_dump(fixtures)
        eventually(lambda: "cup-resumed room=final heats=1" in server.log(), "the cup")
        self.assert_listed_as_released(server, fixtures)
        self.assertIn("belongs to another", self.refusal(server, "green"))

        self.cli("admin", "restore-record", "d8cfe4c522", "--data", "data")
        self.cli("bot", server.address, "--room", "qualifying", "--name", "grey", "--runs", "1")
        self.assertEqual({row["name"] for row in self.cli_json("records", "--store", self.url)},
                         {"amber", "blue", "green", "grey", "red", "rosé"})


class Cluster(Case):
    def swarm(self, server, name, count):
        return self.start("hawser-cli", "bot", server.address, "--room", "practice", "--name", name,
                          "--count", str(count), "--seconds", "600")

    def stop_swarm(self, swarm):
        swarm.send_signal(signal.SIGINT)
        return json.loads(self.finish(swarm, status=None).stdout)

    def test_three_servers_lose_nothing_to_a_kill_and_an_outage(self):
        servers = [self.serve(name) for name in "abc"]
        self.cli("key", "export", "-")  # so that the swarms do not race to make one
        swarms = [self.swarm(server, f"{server.data}-", 100) for server in servers]
        eventually(lambda: all(len(server.saved()) >= 50 for server in servers), "the first saves")
        servers[2].process.kill()
        database.crash()
        crashed = time.monotonic()

        self.stop_swarm(swarms.pop())
        servers[2] = self.serve("c")
        swarms += [self.swarm(server, f"late-{server.data}-", 10) for server in servers]
        for server in servers:
            eventually(lambda: re.search(r"finish .*name=late-", server.log()), "play to go on")
            eventually(lambda: b"saves are failing" in server.get("/healthz"), "the alarm")
            self.assertIn(b"cannot be read", server.get("/api/v1/boards"))
            shown = [server.get(path).decode() for path in ("/", "/healthz", "/api/v1/status")]
            shown.append(self.cli("admin", "status", "--data", server.data).stdout)
            self.assertNotIn(PASSWORD, "".join(shown))
        time.sleep(max(0, crashed + OUTAGE_SECONDS - time.monotonic()))
        self.assertFalse([name for server in servers for name in server.saved() if "late" in name])
        database.start()

        def all_saved():
            return sum(len(server.saved()) for server in servers[:2]) == 220 and \
                sum("late" in name for name in servers[2].saved()) == 10
        eventually(all_saved, "the finishes that waited")
        for report in map(self.stop_swarm, swarms):
            self.assertEqual(report["disconnects"], 0)
        for server in servers:
            eventually(lambda: self.status(server)["saves"]["waiting"] == 0, "the last saves")
            self.assertEqual(self.status(server)["saves"]["lost"], 0)

        records = self.cli_json("records", "--store", self.url)
        self.assert_all_there(servers, records)
        self.assert_boards_agree(servers, records)
        self.assert_ban_spreads(servers, records[0])
        for server in servers:
            server.process.terminate()
            self.finish(server.process)
            self.assertNotIn(PASSWORD, server.log())

    def status(self, server):
        return self.cli_json("admin", "status", "--json", "--data", server.data)

    def assert_all_there(self, servers, records):
        times = {record["name"]: record["time_ms"] for record in records}
        self.assertEqual(len(times), len(records))
        for server in servers:
            for name, time_ms in server.saved().items():
                # The killed server may have committed a better one that it never announced.
                self.assertLessEqual(times[name], time_ms, name)
        for index, record in enumerate(records):
            self.assert_verifies(servers[index % 3], record)

    def assert_boards_agree(self, servers, records):
        expected = [(record["name"], record["time_ms"]) for record in records]
        in_game = [("total", len(records)), *expected[:10]]
        for server in servers:
            board = server.get(f"/api/v1/boards/{records[0]['course_hash']}?limit=1000")
            self.assertEqual([(row["name"], row["time_ms"]) for row in json.loads(board)], expected)
            eventually(lambda: self.board_in_game(server) == in_game, "the game's board")

    def board_in_game(self, server):
        shown = subprocess.check_output(
            [BUILD / "tests/postgres_show_board", server.address], text=True, timeout=PATIENCE)
        lines = re.findall(r"(.*) (\d+)\n", shown.replace(" (pilot)", ""))
        return [(name, int(number)) for name, number in lines]

    def assert_ban_spreads(self, servers, record):
        self.assertNotIn("banned", self.refusal(servers[1], record["name"]))
        self.cli("admin", "ban", record["key"], "--data", servers[0].data)
        for server in servers:
            eventually(lambda: "banned" in self.refusal(server, record["name"]), "the ban")


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], "-v", *sys.argv[2:]])
