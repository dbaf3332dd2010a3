#!/usr/bin/env python3
"""Posts each public heat's podium and each cup's winners to a chat's webhook.

A result hook for hawser-server. Its argument is a file that holds the webhook's address, which is a
secret. The message is in Discord's format.
"""

import json
import re
import sys
import urllib.request
from pathlib import Path
from typing import Any


def plain(text: str) -> str:
    """Keeps a name from being read as Markdown, a mention or a link."""
    return re.sub(r"([\\`*_~|<>\[\]()#@:])", r"\\\1", text)


def clock(ms: int) -> str:
    return f"{ms // 60000}:{ms // 1000 % 60:02}.{ms % 1000:03}"


def describe(result: dict[str, Any]) -> list[str]:
    room = plain(result["room"])
    if result["event"] == "heat":
        return [f"**Heat {result['heat']} in {room}: {plain(result['course'])}**"] + [
            f"#{run['place']} {plain(run['name'])}, {clock(run['time_ms'])}"
            for run in result["results"] if run["finished"] and run["place"]][:3]
    return [f"**The cup in {room} is over**"] + [
        f"#{row['place']} {plain(row['name'])}, {row['points']} points"
        for row in result["standings"] if row["place"]][:3]


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: chat-webhook.py FILE, where FILE holds the webhook's address")
    result = json.load(sys.stdin.buffer)
    if result["private"] or result["event"] not in ("heat", "cup"):
        return
    lines = describe(result)
    if result["url"].startswith("http"):
        lines.append(f"<{result['url']}>")
    message = {"content": "\n".join(lines), "allowed_mentions": {"parse": []}}
    try:
        address = Path(sys.argv[1]).read_text(encoding="utf-8-sig").strip()
        request = urllib.request.Request(
            address, json.dumps(message).encode(),
            {"Content-Type": "application/json", "User-Agent": "hawser-chat-webhook"})
        urllib.request.urlopen(request, timeout=8).close()
    except ValueError:
        sys.exit(f"chat-webhook: {sys.argv[1]} does not hold an http or https address")
    except OSError as error:
        sys.exit(f"chat-webhook: {error}")


if __name__ == "__main__":
    main()
