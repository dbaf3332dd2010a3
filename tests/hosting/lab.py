"""A home, its router and the internet, as network namespaces joined by virtual cables."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from typing import Any, Callable, Optional, TypeVar

PATIENCE = 60
BIN = Path(os.environ["HAWSER_BIN"])
DAEMONS = Path(os.environ["HAWSER_DAEMONS"])

HOME, NEIGHBOUR, GATEWAY = "192.168.7.2", "192.168.7.3", "192.168.7.1"
ROUTER, RENTED, FRIEND = "198.51.100.1", "198.51.100.2", "198.51.100.3"
# miniupnpd works only if it may name a public address. This is a label: nothing is sent to it.
PUBLIC = "11.22.33.44"

FIREWALL = """
table inet filter {
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
    chain input {
        type filter hook input priority 0
        iifname lan udp dport { 1900, 5351 } counter
    }
    chain forward {
        type filter hook forward priority 0; policy drop
        iifname lan accept
        ct state established accept
        jump miniupnpd
    }
    chain prerouting {
        type nat hook prerouting priority -100
        jump prerouting_miniupnpd
    }
    chain postrouting {
        type nat hook postrouting priority 100
        jump postrouting_miniupnpd
        oifname wan masquerade
    }
}
"""

# Runs its arguments. A daemon would otherwise write to the machine's log or console, and a slow
# console holds up the daemons of all labs together.
WITHOUT_SYSTEM_LOG = """
for sink in /dev/log /dev/console; do
    [ ! -e $sink ] || mount --bind /dev/null $sink || exit
done
exec "$@"
"""

T = TypeVar("T")


def eventually(look: Callable[[], Optional[T]], what: str) -> T:
    """Returns the first result of `look` that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.05)
    return found


class Program:
    """A running program, whose output is kept in files."""

    def __init__(self, command: list[str], stem: Path) -> None:
        self.out, self.log = stem.with_suffix(".out"), stem.with_suffix(".log")
        with self.out.open("w") as out, self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=out,
                                            stderr=log, cwd=stem.parent)

    def output(self) -> str:
        return self.out.read_text() + self.log.read_text()

    def await_output(self, pattern: str) -> re.Match[str]:
        try:
            return eventually(lambda: re.search(pattern, self.output()), pattern)
        except AssertionError as failure:
            raise AssertionError(f"{failure} in:\n{self.output()}") from None

    def stop(self) -> int:
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(PATIENCE)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Machine:
    """A network namespace."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        holder = Program(["unshare", "--net", "sh", "-c", "echo ready; exec sleep infinity"],
                         folder / "holder")
        holder.await_output("ready")
        self.programs, self.pid = [holder], holder.process.pid
        # The lab has no use for IPv6, and Linux can hang while removing its routes from many
        # namespaces at once.
        self.run("sh", "-c", "echo 1 | tee /proc/sys/net/ipv6/conf/*/disable_ipv6 || true")
        self.run("ip", "link", "set", "lo", "up")

    def command(self, *words: object) -> list[str]:
        return ["nsenter", "--net", f"--target={self.pid}", *map(str, words)]

    def attempt(self, *words: object, text: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(self.command(*words), input=text, capture_output=True, text=True,
                              timeout=2 * PATIENCE, cwd=self.folder)

    def run(self, *words: object, text: str = "") -> str:
        done = self.attempt(*words, text=text)
        assert done.returncode == 0, f"{words}: {done.stdout}{done.stderr}"
        return done.stdout

    def ip(self, *lines: str) -> None:
        self.run("ip", "-batch", "-", text="\n".join(lines))

    def start(self, *words: object) -> Program:
        self.programs.append(Program(self.command(*words), self.folder / str(len(self.programs))))
        return self.programs[-1]

    def listens(self, port: int) -> bool:
        return bool(self.run("ss", "-Hlntu", f"sport = :{port}"))

    def serve(self, *arguments: object) -> Program:
        server = self.start(BIN / "hawser-server", "--data", "data", *arguments)
        server.await_output("^listening on ")
        return server

    def admin(self, command: str) -> Any:
        return json.loads(self.run(BIN / "hawser-cli", "admin", command, "--data=data", "--json"))


class Lab:
    """`home` and `neighbour` are behind `router`. `rented` and `friend` are outside it."""

    def __init__(self, folder: Path) -> None:
        self.machines = [Machine(folder / name)
                         for name in ("router", "home", "neighbour", "rented", "friend")]
        self.router, self.home, self.neighbour, self.rented, self.friend = self.machines
        for bridge, address in ("lan", GATEWAY), ("wan", ROUTER):
            self.router.ip(f"link add {bridge} type bridge mcast_snooping 0",
                           f"address add {address}/24 dev {bridge}", f"link set {bridge} up")
        self.plug(self.home, "lan", HOME)
        self.plug(self.neighbour, "lan", NEIGHBOUR)
        self.plug(self.rented, "wan", RENTED)
        self.plug(self.friend, "wan", FRIEND)
        self.router.run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
        # The bridges stand for switches, but some kernels pass their frames through the firewall.
        filtering = Path("/proc/sys/net/bridge/bridge-nf-call-iptables")
        if filtering.exists():
            self.router.run("sh", "-c", f"echo 0 >{filtering}")
        self.reset_firewall()

    def plug(self, machine: Machine, bridge: str, address: str) -> None:
        port = machine.folder.name
        self.router.ip(f"link add {port} type veth peer name eth0 netns {machine.pid}",
                       f"link set {port} master {bridge} up")
        machine.ip(f"address add {address}/24 dev eth0", "link set eth0 up")
        if bridge == "lan":
            machine.ip(f"route add default via {GATEWAY}")
        eventually(lambda: "state forwarding" in self.router.run("bridge", "link", "show", "dev",
                                                                 port), "the cable")

    def close(self) -> None:
        for machine in self.machines:
            for program in reversed(machine.programs):
                program.kill()

    def reset_firewall(self) -> None:
        self.router.run("nft", "-f", "-", text="flush ruleset" + FIREWALL)

    def start_router(self, protocol: str, rule: str = "allow", public: bool = True) -> Program:
        """Runs miniupnpd with only that protocol: "UPnP" or "NAT-PMP"."""
        (self.router.folder / "miniupnpd.conf").write_text("\n".join([
            "ext_ifname=wan", "listening_ip=lan", f"ext_ip={PUBLIC}" if public else "",
            f"enable_upnp={'yes' if protocol == 'UPnP' else 'no'}",
            f"enable_natpmp={'yes' if protocol == 'NAT-PMP' else 'no'}",
            "secure_mode=yes", "uuid=00000000-0000-4000-8000-000000007390",
            f"{rule} 0-65535 0.0.0.0/0 0-65535", ""]))
        # With -d, one refusal by NAT-PMP logs 65,535 lines, which takes seconds. Without it the
        # daemon goes to the background, and ends with the test's other processes.
        verbose = ["-d"] if rule == "allow" else []
        daemon = self.router.start("unshare", "--mount", "sh", "-c", WITHOUT_SYSTEM_LOG, "-",
                                   DAEMONS / "usr/sbin/miniupnpd", *verbose, "-f", "miniupnpd.conf",
                                   "-P", self.router.folder / "pid")
        eventually(lambda: self.router.listens(1900 if protocol == "UPnP" else 5351), "miniupnpd")
        return daemon

    def forwarded(self) -> set[tuple[int, str, int]]:
        """The router's port, and the host and port that it leads to, for each mapping."""
        rules = self.router.run("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")
        return {(int(outside), host, int(inside)) for outside, host, inside in
                re.findall(r"dport (\d+) .*dnat (?:ip )?to ([\d.]+):(\d+)", rules)}

    def questions(self) -> int:
        """How many packets of discovery or NAT-PMP the router has been sent."""
        rules = self.router.run("nft", "list", "chain", "inet", "filter", "input")
        return int(re.findall(r"packets (\d+)", rules)[0])
