#!/usr/bin/env python3
"""release_test.py OLD NEW: holds the build in NEW to what the released build in OLD promised.

Each pair of client and server must play together, what OLD stored must open in NEW, and what OLD
printed must still be printed. All traffic is on loopback.
"""

import ctypes
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

PATIENCE = 120
OLD, NEW = (Path(argument).resolve() for argument in sys.argv[1:3])
PR_SET_PDEATHSIG = 1

# A finish that a racer who runs right reaches within a second.
DASH = {
    "orientation": "orthogonal", "tilewidth": 10, "tileheight": 10,
    "layers": [{"type": "objectgroup", "name": "things", "objects": [
        {"class": "start", "point": True, "x": 0, "y": -6},
        {"class": "finish", "x": 40, "y": -200, "width": 10, "height": 200},
        {"class": "solid", "x": -100, "y": 0, "width": 2000, "height": 10}]}],
}


def die_with_parent():
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def eventually(look, what):
    """Returns the first result of `look` that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.02)
    return found


class Case(unittest.TestCase):
    """Runs programs in a home folder of its own."""

    maxDiff = None

    def setUp(self):
        self.home = Path(tempfile.mkdtemp(prefix="hawser-release-"))
        self.addCleanup(shutil.rmtree, self.home)
        (self.home / "dash.tmj").write_text(json.dumps(DASH))
        (self.home / "dash.jsonl").write_text('{"tick": 0, "move_x": 1}\n')

    def start(self, build, program, *arguments, user="ada", stderr=subprocess.PIPE):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home / user)}
        process = subprocess.Popen(
            [build / "bin" / program, *arguments], cwd=self.home, env=environment, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr,
            preexec_fn=die_with_parent)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, status, f"{process.args}: {err}")
        return subprocess.CompletedProcess(process.args, status, out, err)

    def cli(self, build, *arguments, status=0, user="ada"):
        return self.finish(self.start(build, "hawser-cli", *arguments, user=user), status)

    def cli_json(self, build, *arguments):
        return json.loads(self.cli(build, *arguments).stdout)

    def serve(self, build, *arguments, port="0"):
        with open(self.home / "server.log", "w") as log:
            server = self.start(build, "hawser-server", "--bind", "127.0.0.1", "--port", port,
                                "--data", "data", *arguments, stderr=log)
        line = server.stdout.readline()
        self.assertRegex(line, r"^listening on 127\.0\.0\.1:\d+$", self.log())
        server.address = line.split()[-1]
        return server

    def log(self):
        return (self.home / "server.log").read_text()

    def stop(self, server):
        server.terminate()
        self.finish(server)

    def dash(self, build, server, name, *arguments, **how):
        return self.cli(build, "bot", server.address, "--room", "practice", "--name", name,
                        "--inputs", "dash.jsonl", "--runs", "1", *arguments, **how)

    def assert_keeps(self, old, new, where="the output"):
        """`new` has all that `old` has. An object may have gained members."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, where)
                self.assert_keeps(value, new[key], f"{where}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(old), len(new), where)
            for index, (one, other) in enumerate(zip(old, new)):
                self.assert_keeps(one, other, f"{where}[{index}]")
        else:
            self.assertEqual(old, new, where)


class PlayTogether:
    """A client of one build, and a server of the other."""

    def test_a_download_a_record_and_its_spectator(self):
        server = self.serve(self.server, "--course", "dash.tmj")
        watcher = self.start(self.client, "hawser-cli", "bot", server.address, "--room",
                             "practice", "--spectate", "--runs", "1")
        eventually(lambda: "watch room=practice" in self.log(), "the spectator")
        offline = self.cli_json(OLD, "sim", "dash.tmj", "--inputs", "dash.jsonl")
        runs = [{"time_ms": offline["time_ms"], "hash": offline["hash"]}]
        report = json.loads(self.dash(self.client, server, "Ada").stdout)
        self.assert_keeps({"runs": runs, "saved": 1}, report)
        self.assert_keeps({"runs": runs}, json.loads(self.finish(watcher).stdout))
        [record] = self.cli_json(self.client, "records", "--data", "data")
        self.assert_keeps(offline, self.cli_json(self.client, "verify", record["replay"]))
        self.stop(server)

    def test_a_heat_in_a_fresh_servers_first_room(self):
        server = self.serve(self.server, "--bots", "1")
        watcher = self.start(self.client, "hawser-cli", "watch", server.address, "--heats", "1")
        eventually(lambda: "watch room=race" in self.log(), "the spectator")
        racer = self.start(self.client, "hawser-cli", "bot", server.address, "--name", "Ada")
        told = self.finish(watcher).stdout
        self.assertRegex(told, r"(?s)Heat 1 of 4 is on girders.*Go!.*Results:.*points")
        racer.terminate()
        self.assert_keeps({"connected": 1, "disconnects": 0}, json.loads(self.finish(racer).stdout))
        self.stop(server)

    def sees_a_crane(self, server):
        spectator = self.start(self.client, "hawser-cli", "bot", server.address, "--room", "crane",
                               "--name", "Bo", "--spectate", "--seconds", "0.5")
        report = spectator.communicate(timeout=PATIENCE)[0]
        return report and json.loads(report)["others_seen"] > 0

    def test_the_crane_is_predicted_and_seen(self):
        server = self.serve(self.server, "--bots", "1")
        # The server's bot sets off once a thread of the lowest priority has found its route.
        eventually(lambda: self.sees_a_crane(server), "the server's bot")
        driver = """n=0; while read -r seen; do
            echo '{"trolley": 1}'; n=$((n + 1)); [ $n != 120 ] || touch driven; done"""
        bot = self.start(self.client, "hawser-cli", "bot", server.address, "--room", "crane",
                         "--controller", driver, "--controller-timeout", "60")
        eventually((self.home / "driven").exists, "two seconds of driving")
        bot.terminate()
        report = json.loads(self.finish(bot).stdout)
        self.assert_keeps({"connected": 1, "corrections": 0, "disconnects": 0}, report)
        self.assertGreater(report["others_seen"], 0)
        self.stop(server)

    def test_status_and_passwords(self):
        (self.home / "right").write_text("sheet bend\n")
        (self.home / "wrong").write_text("granny knot\n")
        server = self.serve(self.server, "--course", "dash.tmj", "--password-file", "right")
        status = self.cli_json(self.client, "status", server.address, "--seconds", "60")
        self.assert_keeps({"name": "Hawser", "password": True, "max_clients": 256}, status)
        self.assertEqual([room["name"] for room in status["rooms"]][:3],
                         ["race", "practice", "crane"])
        refused = self.dash(self.client, server, "Ada", "--password-file", "wrong", status=1)
        self.assertIn("password is wrong", refused.stderr)
        self.dash(self.client, server, "Ada", "--password-file", "right")
        self.stop(server)

    def test_administration(self):
        server = self.serve(self.server)
        guest = self.start(self.client, "hawser-cli", "watch", server.address, "--name", "Bo")
        eventually(lambda: "watch room=" in self.log(), "the guest")
        self.assertIn("race", self.cli(self.client, "admin", "--data", "data", "status").stdout)
        self.assertIn("Bo", self.cli(self.client, "admin", "--data", "data", "players").stdout)
        self.cli(self.client, "admin", "--data", "data", "kick", "Bo", "enough")
        self.assertIn("the host removed you: enough", self.finish(guest, 1).stderr)
        self.stop(server)


class OldClientNewServer(PlayTogether, Case):
    client, server = OLD, NEW

    def test_a_server_that_requires_protocol_2_says_so(self):
        server = self.serve(NEW, "--course", "dash.tmj", "--min-protocol", "2")
        self.assertIn("needs protocol version 2", self.dash(OLD, server, "Ada", status=1).stderr)
        status = self.cli_json(OLD, "status", server.address, "--seconds", "60")
        self.assertEqual(status["name"], "Hawser")
        self.dash(NEW, server, "Ada")
        self.stop(server)


class NewClientOldServer(PlayTogether, Case):
    client, server = NEW, OLD


class StoredData(Case):
    def test_a_data_folder_and_a_players_keys_open_whole(self):
        server = self.serve(OLD, "--course", "dash.tmj")
        for name in "Ada", "Zoë", "ada":
            self.dash(OLD, server, name)
        self.cli(OLD, "admin", "--data", "data", "ban", "192.0.2.7", "spam")
        bans = self.cli_json(OLD, "admin", "--data", "data", "bans", "--json")
        self.stop(server)
        records = self.cli_json(OLD, "records", "--data", "data")
        self.assertEqual(len(records), 3)
        self.assert_keeps(records, self.cli_json(NEW, "records", "--data", "data"))

        server = self.serve(NEW, "--course", "dash.tmj", port=server.address.split(":")[1])
        self.assert_keeps(bans, self.cli_json(NEW, "admin", "--data", "data", "bans", "--json"))
        for name in "Ada", "ada":
            again = self.dash(NEW, server, name)
            self.assertEqual((json.loads(again.stdout)["saved"], again.stderr), (1, ""))
        stranger = self.dash(NEW, server, "Zoë", user="bo", status=1)
        self.assertIn("belongs to another player", stranger.stderr)
        self.stop(server)
        self.assert_keeps(records, self.cli_json(NEW, "records", "--data", "data"))
        for record in records:
            self.assert_keeps({"time_ms": record["time_ms"], "hash": record["hash"]},
                              self.cli_json(NEW, "verify", record["replay"]))

    def test_the_release_uses_a_folder_with_results_and_leaves_them_whole(self):
        (self.home / "lab.ini").write_text("[room practice]\nkeep-attempts = yes\n")
        server = self.serve(NEW, "--config", "lab.ini", "--course", "dash.tmj")
        self.dash(OLD, server, "Ada")
        self.stop(server)
        results = self.cli_json(NEW, "results", "--data", "data")
        self.assertEqual((results[0]["driver"], results[0]["finished"]), ("bot", True))

        server = self.serve(OLD, "--course", "dash.tmj", port=server.address.split(":")[1])
        self.dash(OLD, server, "Bo")
        self.stop(server)
        self.assertEqual(len(self.cli_json(OLD, "records", "--data", "data")), 2)
        self.assertEqual(self.cli_json(NEW, "results", "--data", "data"), results)
        self.cli(OLD, "verify", results[0]["replay"])

    def test_the_backup_before_an_upgrade_takes_the_release_back(self):
        (self.home / "password").write_text("sheet bend\n")
        password = "--password-file", "password"
        server = self.serve(OLD, "--course", "dash.tmj", *password)
        port = server.address.split(":")[1]
        self.dash(OLD, server, "Ada", *password)
        self.cli(OLD, "admin", "--data", "data", "ban", "192.0.2.7", "spam")
        bans = self.cli_json(OLD, "admin", "--data", "data", "bans", "--json")
        records = self.cli_json(OLD, "records", "--data", "data")
        self.cli(NEW, "backup", "--data", "data", "--output", "backup")
        self.stop(server)

        server = self.serve(NEW, "--course", "dash.tmj", *password, port=port)
        self.dash(NEW, server, "Bo", *password)
        self.stop(server)

        shutil.rmtree(self.home / "data")
        (self.home / "backup").rename(self.home / "data")
        server = self.serve(OLD, "--course", "dash.tmj", *password, port=port)
        self.assertEqual(self.cli_json(OLD, "records", "--data", "data"), records)
        self.assertEqual(self.cli_json(OLD, "admin", "--data", "data", "bans", "--json"), bans)
        self.cli(OLD, "verify", records[0]["replay"])
        refused = self.dash(NEW, server, "Bo", *password, status=1)
        Path(re.search(r"/\S+\.protocol2", refused.stderr)[0]).unlink()
        self.assertNotIn("changed", self.dash(NEW, server, "Bo", *password).stderr)
        self.stop(server)

    def test_a_replay_of_every_course_verifies_and_traces_alike(self):
        courses = [line.split()[0] for line in self.cli(OLD, "courses").stdout.splitlines()[1:]]
        self.assertEqual(len(courses), 16)
        for course in courses:
            with self.subTest(course):
                run = self.cli_json(OLD, "sim", course, "--pilot", "--record", "run.hawser")
                self.assert_keeps(run, self.cli_json(NEW, "verify", "run.hawser"))
                old, new = (self.cli(build, "trace", "run.hawser").stdout.splitlines()
                            for build in (OLD, NEW))
                self.assertEqual(len(old), len(new))
                self.assertTrue(all(f"{b},".startswith(f"{a},") for a, b in zip(old, new)))

    def settings(self, build):
        """The values of server.ini as that build understands it, by section and key."""
        printed = self.finish(self.start(build, "hawser-server", "--config", "server.ini",
                                         "--check-config")).stdout
        settings, section = {}, None
        for line in printed.splitlines():
            if line.startswith("["):
                section = line
            elif setting := re.fullmatch(r"([\w-]+) = (.*)", line):
                settings.setdefault((section, setting[1]), []).extend(setting[2].split(", "))
        return settings

    def test_the_example_configuration_and_course_mean_the_same(self):
        shutil.copy(OLD / "source/packaging/server.ini", self.home)
        shutil.copy(OLD / "source/docs/examples/starter.tmj", self.home)
        old, new = (self.settings(build) for build in (OLD, NEW))
        self.assertGreater(len(old), 5)
        for (section, key), values in old.items():
            # A built-in rotation gains courses at its end.
            end = len(values) if key == "rotation" else None
            self.assertEqual(new[section, key][:end], values, (section, key))
        self.assert_keeps(*(self.cli_json(build, "course", "check", "starter.tmj")
                            for build in (OLD, NEW)))


class Interfaces(Case):
    def flags(self, build, program, *command):
        usage = self.finish(self.start(build, program, *command, "--help")).stdout
        return set(re.findall(r"^  (--[\w-]+)", usage, re.MULTILINE))

    def test_every_command_keeps_its_flags(self):
        commands = re.findall(r"^  (\w+)  ", self.cli(OLD, "--help").stdout, re.MULTILINE)
        self.assertIn("verify", commands)
        for words in [("hawser-server",)] + [("hawser-cli", command) for command in commands]:
            self.assertEqual(self.flags(OLD, *words) - self.flags(NEW, *words), set(), words)

    def pages(self, build):
        server = self.serve(build, "--course", "dash.tmj", "--http", "127.0.0.1:0")
        site = eventually(lambda: re.search(r"http://127\.0\.0\.1:\d+", self.log()), "the site")[0]
        self.dash(build, server, "Ada")
        [record] = self.cli_json(build, "records", "--data", "data")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def get(path):
            with direct.open(site + path, timeout=PATIENCE) as response:
                return response.read()

        def is_healthy():
            """It is not while its tick thread has been kept waiting for two seconds."""
            try:
                return get("/healthz")
            except urllib.error.HTTPError as refusal:
                self.assertEqual((refusal.code, refusal.readline()), (503, b"stalled\n"))
                return False

        self.assertIn(b"Ada", get("/"))
        self.assertIn(b"Ada", get(f"/courses/{record['course_hash']}"))
        self.assertEqual(get(f"/replays/{record['id']}.hawser"),
                         (self.home / record["replay"]).read_bytes())
        eventually(is_healthy, "a healthy server")
        status = json.loads(get("/status.json"))
        names = set(re.findall(r"^hawser_\w+", get("/metrics").decode(), re.MULTILINE))
        self.stop(server)
        return names | set(status) | {f"rooms.{key}" for key in status["rooms"][0]}

    def test_the_site_keeps_its_routes_metrics_and_fields(self):
        self.assertEqual(self.pages(OLD) - self.pages(NEW), set())

    def test_programs_linked_with_the_old_library_run_with_the_new(self):
        for example in "crane", "grappler":
            subprocess.run(["cc", OLD / f"source/library/examples/{example}.c", "-o", example,
                            "-I", OLD / "source/library/include", "-L", OLD / "library",
                            "-lhawser", "-lm"], cwd=self.home, check=True)
            old, new = (subprocess.check_output(
                [self.home / example], env={"LD_LIBRARY_PATH": str(build / "library"),
                                            "LD_BIND_NOW": "1"}) for build in (OLD, NEW))
            self.assertEqual(old, new)
        old, new = ({line.split()[-1] for line in subprocess.check_output(
            ["nm", "--dynamic", "--defined-only", build / "library/libhawser.so.0"],
            text=True).splitlines()} for build in (OLD, NEW))
        self.assertEqual(old - new, set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
