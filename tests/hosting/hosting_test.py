"""What the docs promise to a host at home. Start it with tests/hosting/run."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from lab import (BIN, DAEMONS, FRIEND, GATEWAY, HOME, NEIGHBOUR, PUBLIC, RENTED, ROUTER, Lab,
                 Machine, Program, eventually)

HERE = Path(__file__).resolve().parent
SITE = "race.example.org"
PORTS = ("--port", "7390", "--http", "0.0.0.0:8080")
MAPPED = {(7390, HOME, 7390), (8080, HOME, 8080)}

# A NAT-PMP router that grants everything, for what miniupnpd will not do. Its arguments are its
# own address, and how many requests for a mapping it first leaves unanswered.
SIMPLE_ROUTER = f"""
import socket, sys
router = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
router.bind(("{GATEWAY}", 5351))
ignored = 0
while True:
    request, sender = router.recvfrom(64)
    if request[1] and ignored < int(sys.argv[2]):
        ignored += 1
        continue
    body = request[4:] if request[1] else socket.inet_aton(sys.argv[1])
    router.sendto(bytes([0, 128 + request[1]]) + bytes(6) + body, sender)
"""


class Case(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="hawser-hosting-")
        self.addCleanup(scratch.cleanup)
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CACHE_HOME"] = scratch.name
        self.lab = Lab(Path(scratch.name))
        self.addCleanup(self.lab.close)

    def link_of(self, server: Program) -> str:
        return server.await_output(r"send this link: (\S+)\n")[1]

    def assert_joins(self, address: str, seen_as: str) -> None:
        """The friend joins there, and the server has them at the address `seen_as`."""
        bot = self.lab.friend.start(BIN / "hawser-cli", "bot", address, "--name", "Ada",
                                    "--spectate", "--seconds", "60")
        players = eventually(lambda: self.lab.home.admin("players"), f"a join at {address}")
        self.assertEqual([(each["name"], each["address"]) for each in players], [("Ada", seen_as)])
        bot.stop()
        eventually(lambda: not self.lab.home.admin("players"), "the friend to leave")


class RouterTests:
    """These hold for both protocols."""

    class Either(Case):
        protocol = ""

        def test_a_friend_outside_joins_until_the_server_stops(self) -> None:
            self.lab.start_router(self.protocol)
            server = self.lab.home.serve("--upnp", *PORTS)
            self.assertEqual(self.link_of(server), f"http://{PUBLIC}:8080/")
            self.assertNotIn("works only", server.output())
            self.assertEqual(self.lab.forwarded(), MAPPED)
            status = self.lab.home.admin("status")
            self.assertEqual(status["link"], f"http://{PUBLIC}:8080/")
            self.assertEqual(status["public_address"], f"{PUBLIC}:7390")
            self.assertIn(f"UDP port 7390 and TCP port 8080, by {self.protocol}", status["router"])
            self.assert_joins(f"{ROUTER}:7390", FRIEND)
            self.assert_joins(f"ws://{ROUTER}:8080/ws", FRIEND)
            self.assertEqual(server.stop(), 0)
            self.assertEqual(self.lab.forwarded(), set())

        def test_an_idle_server_renews_and_outlasts_a_restart_of_the_router(self) -> None:
            router = self.lab.start_router(self.protocol)
            (self.lab.home.folder / "s.ini").write_text("[server]\nupnp = Yes\nupnp-lease = 3\n")
            server = self.lab.home.serve("--config", "s.ini", *PORTS)
            self.link_of(server)
            request = r"AddPortMapping: ext port 8080|mapping request : 8080->"
            eventually(lambda: len(re.findall(request, router.output())) >= 3, "two renewals")
            router.kill()
            self.lab.reset_firewall()
            server.await_output("No router answered")
            (self.lab.router.folder / "pid").unlink(missing_ok=True)
            self.lab.start_router(self.protocol)
            eventually(lambda: self.lab.forwarded() == MAPPED, "the mappings to come back")

        def test_a_neighbour_keeps_the_ports_that_it_holds(self) -> None:
            self.lab.start_router(self.protocol)
            self.link_of(self.lab.neighbour.serve("--upnp", *PORTS))
            theirs = {(7390, NEIGHBOUR, 7390), (8080, NEIGHBOUR, 8080)}
            server = self.lab.home.serve("--upnp", *PORTS)
            self.assertEqual(self.link_of(server), f"http://{PUBLIC}:8081/")
            server.await_output(r"UDP port 7391 \(7390 is taken\)")
            ours = {(7391, HOME, 7390), (8081, HOME, 8080)}
            self.assertEqual(self.lab.forwarded(), theirs | ours)
            server.stop()
            self.assertEqual(self.lab.forwarded(), theirs)

        def test_a_refusal_is_told(self) -> None:
            self.lab.start_router(self.protocol, rule="deny")
            server = self.lab.home.serve("--upnp", *PORTS)
            self.assertEqual(self.link_of(server), f"http://{HOME}:8080/")
            server.await_output(r"refuses to forward UDP port 7390 and TCP port 8080 \(not allowed")
            server.await_output("It works only on your own network")

        def test_a_router_without_a_public_address_is_told(self) -> None:
            self.lab.router.ip("address flush dev wan", "address add 100.72.0.9/24 dev wan")
            self.lab.start_router(self.protocol, public=False)
            server = self.lab.home.serve("--upnp", *PORTS)
            self.assertEqual(self.link_of(server), f"http://{HOME}:8080/")
            server.await_output("warning: router: .*carrier NAT")


class Upnp(RouterTests.Either):
    protocol = "UPnP"

    def test_a_router_that_hangs_does_not_hold_up_the_exit(self) -> None:
        router = self.lab.start_router(self.protocol)
        server = self.lab.home.serve("--upnp", *PORTS)
        self.link_of(server)
        router.process.send_signal(signal.SIGSTOP)
        self.assertEqual(server.stop(), 0)
        self.assertIn("stay forwarded until their lease ends", server.output())

    def test_a_port_on_loopback_is_not_mapped(self) -> None:
        self.lab.start_router(self.protocol)
        server = self.lab.home.serve("--upnp", "--http", "127.0.0.1:8080")
        self.assertEqual(self.link_of(server), "http://127.0.0.1:8080/")
        self.assertEqual(self.lab.forwarded(), {(7390, HOME, 7390)})

    def test_nothing_is_asked_by_default_or_for_loopback(self) -> None:
        for arguments in ("--pages",), ("--pages", "--upnp", "--bind", "127.0.0.1"):
            server = self.lab.home.serve(*arguments)
            self.link_of(server)
            self.assertNotIn("router", self.lab.home.admin("status"))
            server.stop()
        self.assertEqual(self.lab.questions(), 0)
        self.lab.home.serve("--upnp")
        eventually(self.lab.questions, "a question, now that it is wanted")


class NatPmp(RouterTests.Either):
    protocol = "NAT-PMP"

    def start_simple_router(self, address: str, ignored: int = 0) -> None:
        self.lab.router.start(sys.executable, "-c", SIMPLE_ROUTER, address, ignored)
        eventually(lambda: self.lab.router.listens(5351), "the router")

    def test_a_router_that_is_slow_to_map_is_waited_for(self) -> None:
        self.start_simple_router(PUBLIC, ignored=4)
        server = self.lab.home.serve("--upnp", *PORTS)
        self.assertEqual(self.link_of(server), f"http://{PUBLIC}:8080/")
        first_answer = server.await_output("router: (The router.*)\n")[1]
        self.assertIn("forwards UDP port 7390 and TCP port 8080", first_answer)

    def test_a_carriers_address_is_named_and_is_not_in_the_link(self) -> None:
        self.start_simple_router("100.72.0.9")
        server = self.lab.home.serve("--upnp", *PORTS)
        self.assertEqual(self.link_of(server), f"http://{HOME}:8080/")
        server.await_output(r"carrier NAT \(its address is 100.72.0.9\)")


class Link(Case):
    def test_it_names_the_interface_of_the_default_route(self) -> None:
        home = self.lab.home
        home.ip("link add eth1 type veth peer name eth2", "address add 10.9.0.2/24 dev eth1",
                "link set eth1 up", "link set eth2 up", "route replace default via 10.9.0.1")
        server = home.serve("--pages", "--port", "7400")
        server.await_output("It works only on your own network")
        self.assertEqual(server.out.read_text().splitlines()[:2],
                         ["listening on 0.0.0.0:7400", "send this link: http://10.9.0.2:7400/"])

    def test_a_terminal_gets_a_qr_code_that_a_scanner_reads(self) -> None:
        home, link = self.lab.home, f"https://{SITE}/a-path/"
        ours, theirs = pty.openpty()
        with subprocess.Popen(home.command(BIN / "hawser-server", "--pages", "--public-url", link),
                              stdout=theirs, stderr=subprocess.DEVNULL) as server:
            os.close(theirs)
            with open(ours, encoding="utf-8") as terminal:
                shown = "".join(iter(terminal.readline, f"send this link: {link}\n"))
                server.terminate()
        rows = [[block in dark for block in line]
                for line in re.findall("\033\\[30;107m(.*)\033\\[0m", shown)
                for dark in ("▀█", "▄█")]
        pixels = bytes(0 if dark else 255 for row in rows for _ in range(4)
                       for dark in row for _ in range(4))
        header = f"P5 {4 * len(rows[0])} {4 * len(rows)} 255\n"
        (home.folder / "code.pgm").write_bytes(header.encode() + pixels)
        self.assertEqual(home.run("zbarimg", "--nodbus", "-q", "--raw", "code.pgm"), link + "\n")


class Recipes(Case):
    """The commands of docs/networking.md."""

    PROXIED = ("--http", "127.0.0.1:7390", "--trusted-proxy", "127.0.0.1",
               "--public-url", f"https://{SITE}/")

    def start_tunnel(self, forward: str, *settings: str) -> None:
        rented, home = self.lab.rented, self.lab.home
        for machine in rented, home:
            machine.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
        (home.folder / "known").write_text(f"{RENTED} {(rented.folder / 'key.pub').read_text()}")
        (rented.folder / "sshd.conf").write_text("\n".join([
            f"HostKey {rented.folder}/key", f"AuthorizedKeysFile {home.folder}/key.pub",
            "Port 2222", "PidFile none", "StrictModes no", *settings, ""]))
        # As root, sshd would want an account and a folder that only its installation makes.
        rented.start("unshare", "--map-user=nobody", DAEMONS / "usr/sbin/sshd", "-De", "-f",
                     "sshd.conf").await_output("Server listening")
        home.start("ssh", "-F", "none", "-i", "key", "-p", "2222", "-oUserKnownHostsFile=known",
                   "-oBatchMode=yes", "-N", "-o", "ExitOnForwardFailure=yes",
                   "-o", "ServerAliveInterval=30", "-R", forward, f"nobody@{RENTED}")
        eventually(lambda: rented.listens(7390), "the tunnel")

    def assert_https_works(self, machine: Machine, address: str, server: Program) -> None:
        """Runs the proxy on that machine, and joins through it."""
        machine.start(HERE / "proxy", machine.folder, SITE, "127.0.0.1:7390")
        root = machine.folder / "caddy/pki/authorities/local/root.crt"
        friend = self.lab.friend
        curl = ("curl", "--fail", "--silent", "--noproxy", "*", "--cacert", root,
                "--resolve", f"{SITE}:443:{address}", self.link_of(server))
        self.assertIn("Hawser", eventually(lambda: friend.attempt(*curl).stdout, "the front page"))
        friend.start(sys.executable, HERE / "add_tls.py", 9000, address, SITE, root)
        eventually(lambda: friend.listens(9000), "the friend's end")
        self.assert_joins("ws://127.0.0.1:9000/ws", FRIEND)

    def test_https_behind_a_proxy(self) -> None:
        home = self.lab.home
        self.lab.router.run("nft", "-f", "-", text=f"""
            add rule inet filter prerouting iifname wan tcp dport 443 dnat ip to {HOME}
            add rule inet filter forward tcp dport 443 accept""")
        self.assert_https_works(home, ROUTER, home.serve(*self.PROXIED))

    def test_a_tunnel_to_a_proxy(self) -> None:
        server = self.lab.home.serve(*self.PROXIED)
        self.start_tunnel("7390:127.0.0.1:7390")
        self.assert_https_works(self.lab.rented, RENTED, server)

    def test_a_bare_tunnel(self) -> None:
        link = f"http://{RENTED}:7390/"
        server = self.lab.home.serve("--http", "127.0.0.1:7390", "--public-url", link)
        self.start_tunnel("0.0.0.0:7390:127.0.0.1:7390", "GatewayPorts clientspecified")
        status = self.lab.friend.run("curl", "-fs", "--noproxy", "*",
                                     self.link_of(server) + "status.json")
        self.assertEqual(json.loads(status)["port"], 7390)
        self.assert_joins(f"ws://{RENTED}:7390/ws", "127.0.0.1")


if __name__ == "__main__":
    if sys.argv[1:] == ["--list"]:
        for case in unittest.defaultTestLoader.loadTestsFromModule(sys.modules[__name__]):
            for test in case:
                print(test.id().removeprefix("__main__."))
    elif os.getpid() == 1:
        unittest.main()
    else:
        sys.exit("hosting_test.py: start it with tests/hosting/run")
