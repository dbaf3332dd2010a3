#!/usr/bin/env python3
"""The real server and CLI behind the real nginx, with packaging/nginx.conf, on loopback.

usage: nginx_test.py BIN
"""

import concurrent.futures
import contextlib
import http.client
import json
import pathlib
import sys
import tempfile
import time
import unittest
from typing import Any

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "bench"))
import load  # noqa: E402
import nginx  # noqa: E402

PROGRAMS = pathlib.Path(sys.argv.pop(1)).resolve()
ODD_ROOM = "/live/Caf%C3%A9%20100%25%3F/index.json"
CONFIG = """
[room practice]
mode = practice
rotation = girders
[room Café 100%?]
mode = crane
[room late]
mode = crane
broadcast-delay = 2
"""


class BehindNginx(unittest.TestCase):
    def host(self, *arguments: str) -> None:
        stack = self.enterContext(contextlib.ExitStack())
        self.folder = stack.enter_context(tempfile.TemporaryDirectory())
        config = pathlib.Path(self.folder, "server.ini")
        config.write_text(CONFIG, encoding="utf-8")
        self.server = stack.enter_context(
            load.hosting(PROGRAMS, self.folder, ["--config", config, *arguments]))
        self.cache = stack.enter_context(nginx.in_front_of(self.server.web))

    def get(self, path: str) -> tuple[int, str, bytes]:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.cache.port)) as link:
            link.request("GET", path)
            reply = link.getresponse()
            return reply.status, reply.headers["Cache-Control"], reply.read()

    def await_segments(self, index: str) -> list[str]:
        deadline = time.monotonic() + nginx.PATIENCE_SECONDS
        while not (paths := json.loads(self.get(index)[2])["segments"]):
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)
        return list(paths)

    def cli(self, *arguments: str) -> Any:
        return load.running([PROGRAMS / "hawser-cli", *arguments], self.folder)

    def test_a_crowd_costs_the_server_one_request_for_a_segment(self) -> None:
        self.host("--websocket", "open")
        path = self.await_segments(ODD_ROOM)[0]
        with concurrent.futures.ThreadPoolExecutor(20) as pool:
            replies = set(pool.map(self.get, [f"{path}?viewer={n}" for n in range(100)]))
        self.assertEqual(len(replies), 1)
        status, policy, body = replies.pop()
        self.assertEqual((status, body[:4]), (200, b"HWSG"))
        self.assertIn("immutable", policy)
        self.assertEqual(self.cache.passed_on().count(path), 1)

    def test_the_index_is_fetched_once_a_second(self) -> None:
        self.host("--websocket", "open")
        began = int(time.time())
        for _ in range(100):
            self.assertEqual(self.get("/live/practice/index.json")[0], 200)
        self.assertLessEqual(len(self.cache.passed_on()), int(time.time()) - began + 1)

    def test_a_delayed_segment_is_not_served_early_nor_its_absence_cached(self) -> None:
        began = time.monotonic()
        self.host("--websocket", "open")
        stream = json.loads(self.get("/live/late/index.json")[2])["stream"]
        while (reply := self.get(f"/live/{stream}/0.seg"))[0] != 200:
            self.assertEqual(reply[:2], (404, "no-store"))
            self.assertLess(time.monotonic(), began + nginx.PATIENCE_SECONDS)
            self.get("/live/late/index.json")
            time.sleep(0.05)
        self.assertGreater(time.monotonic() - began, 2.9)

    def test_a_private_game_is_not_on_air_through_the_proxy(self) -> None:
        self.host()
        self.assertEqual(self.get("/live/practice/index.json")[:2], (403, "no-store"))

    def test_a_viewer_sees_the_finish_of_a_player_who_came_through_it_too(self) -> None:
        self.host("--websocket", "open")
        site = f"127.0.0.1:{self.cache.port}"
        with self.cli("watch", f"http://{site}", "--json", "--runs", "1") as viewer:
            self.assertEqual(json.loads(viewer.stdout.readline())["event"], "open")
            with self.cli("bot", f"ws://{site}/ws", "--name", "Ada", "--runs", "1") as bot:
                run = json.loads(bot.communicate(timeout=nginx.PATIENCE_SECONDS)[0])["runs"][0]
            lines = viewer.communicate(timeout=nginx.PATIENCE_SECONDS)[0].splitlines()
            self.assertEqual(viewer.returncode, 0)
        finish = json.loads(lines[-1])
        self.assertEqual((finish["event"], finish["name"], finish["time_ms"], finish["hash"]),
                         ("finish", "Ada", run["time_ms"], run["hash"]))


if __name__ == "__main__":
    unittest.main()
