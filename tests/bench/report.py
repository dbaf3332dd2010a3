#!/usr/bin/env python3
"""Prints the tables of docs/performance.md."""

import argparse
import concurrent.futures
import json
import os
import pathlib
import resource
import shlex
import shutil
import statistics
import subprocess

import audience
import load
import strain
import tcp_lag

ROOT = pathlib.Path(__file__).resolve().parents[2]
BUILD = ROOT / "build" / "release"
COURSE = "bridge"
COURSE_FOR_FOUR = "human-chain"


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def json_of(command):
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def service_cells(got, count):
    """What the clients got for that cost."""
    return (f"{got['snapshots_per_client_s']:.1f} × {got['others_seen']:.0f}",
            f"{got['corrections']} / {count - got['connected'] + got['disconnects']}")


def load_row(options, count, spectate=False):
    floor = json_of([options.build / "tests" / "floor_bench", str(count), "8"])
    course = "quay" if spectate else COURSE
    got = load.measure(options.build / "bin", count, options.seconds, course, spectate)
    row(
        f"{count:,} {'spectators' if spectate else 'racers'}",
        f"{got['cpu']:.0f}",
        f"{floor['cpu_ms_per_s']:.0f}",
        f"{got['cpu'] / floor['cpu_ms_per_s']:.2f}",
        f"{got['cpu'] * 1000 / count:.0f}",
        f"{got['within_8_ms']:.1%}",
        f"{got['down']:,.0f}",
        f"{got['up']:,.0f}",
        f"{got['megabytes']:.0f}",
        f"{got['joined']:.1f}",
        *service_cells(got, count),
    )


def table_of_load(options):
    heading("Clients", "CPU ms/s", "ENet alone", "Ratio", "µs/s each", "Ticks in 8 ms",
            "Down B/s", "Up B/s", "MB", "Joined in s", "Snapshots/s × others",
            "Corrections / lost")
    for count in options.racers:
        load_row(options, count)
    load_row(options, 1000, spectate=True)
    cpu, megabytes = load.measure_empty(options.build / "bin", options.seconds)
    row("none", f"{cpu:.2f}", *[""] * 6, f"{megabytes:.0f}", *[""] * 3)


def table_of_teams(options: argparse.Namespace) -> None:
    programs = options.build / "bin"
    count = 4 * options.teams
    heading("Clients", "CPU ms/s", "Ticks/s", "Ticks in 8 ms", "Down B/s", "Up B/s", "MB",
            "Snapshots/s × others", "Corrections / lost")
    for name, got in (
        (f"{options.teams} teams of four",
         load.measure_teams(programs, options.teams, 4, options.seconds, COURSE_FOR_FOUR)),
        (f"{count:,} lone racers", load.measure(programs, count, options.seconds, COURSE)),
    ):
        row(name, f"{got['cpu']:.0f}", f"{got['ticks']:.1f}", f"{got['within_8_ms']:.1%}",
            f"{got['down']:,.0f}", f"{got['up']:,.0f}", f"{got['megabytes']:.0f}",
            *service_cells(got, count))


def table_of_websocket(options: argparse.Namespace) -> None:
    count = 500
    heading(f"{count} racers on", "CPU ms/s", "Ratio", "Ticks in 8 ms", "Down B/s", "Up B/s", "MB",
            "Joined in s", "Snapshots/s × others", "Corrections / lost")
    results = {
        name: load.measure(options.build / "bin", count, options.seconds, COURSE, websocket=tcp)
        for name, tcp in (("ENet", False), ("WebSocket", True))
    }
    for name, got in results.items():
        row(name, f"{got['cpu']:.0f}", f"{got['cpu'] / results['ENet']['cpu']:.2f}",
            f"{got['within_8_ms']:.1%}", f"{got['down']:,.0f}", f"{got['up']:,.0f}",
            f"{got['megabytes']:.0f}", f"{got['joined']:.1f}",
            *service_cells(got, count))


def table_of_tcp(options: argparse.Namespace) -> None:
    if not os.access("/dev/net/tun", os.R_OK | os.W_OK):
        print("\nThe table of TCP is left out: it needs /dev/net/tun.", flush=True)
        return
    usual = pathlib.Path("/proc/sys/net/ipv4/tcp_congestion_control").read_text().strip()
    heading("Round trip, loss each way", "Congestion control", "Joined",
            "With the offline hash", "Corrections")
    programs = options.build / "bin"
    trials = [(rtt, loss, control) for rtt, loss in ((100, 5), (200, 10), (300, 20))
              for control in ("", "reno")]
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda each: tcp_lag.measure(programs, COURSE, *each), trials)
        for (rtt, loss, control), got in zip(trials, results):
            row(f"{rtt} ms, {loss}%", control or usual, f"{got['joined']} of {tcp_lag.RACERS}",
                str(got["exact"]), str(got["corrections"]))


def table_of_limits(options):
    heading("Racers on one core", "CPU ms/s", "Ticks on time", "Ticks in 8 ms", "Ticks dropped",
            "Down B/s", "Up B/s", "MB", "Snapshots/s × others", "Corrections / lost")
    for count in options.limits:
        got = load.measure(options.build / "bin", count, options.seconds, COURSE, one_core=True)
        row(f"{count:,}", f"{got['cpu']:.0f}", f"{got['on_time']:.1%}", f"{got['within_8_ms']:.1%}",
            str(got["dropped"]), f"{got['down']:,.0f}", f"{got['up']:,.0f}",
            f"{got['megabytes']:.0f}", *service_cells(got, count))


def ddnet_figures(options):
    got = json_of([ROOT / "tests" / "bench" / "ddnet_load.py", "64", str(options.seconds)])
    seen = got["client0"]
    if seen["checksum_bad"] > 0 or seen["bodies_in_view"] < 60:
        raise SystemExit(f"DDNet's players did not play as they should: {seen}")
    return got


def table_of_rival(options):
    if not options.rival and subprocess.run(["unshare", "--map-root-user", "--net", "true"],
                                            check=False).returncode != 0:
        print("\nThe table of DDNet is left out: it needs a network namespace.", flush=True)
        return
    theirs = json_of(shlex.split(options.rival)) if options.rival else ddnet_figures(options)
    theirs["megabytes"] = theirs["rss_kib"] * 1024 / 1e6
    ours = load.measure(options.build / "bin", 64, options.seconds, COURSE)
    heading("64 players in view", "Hawser", "The other server" if options.rival else "DDNet",
            "Ratio")
    for label, own, key in (
        ("CPU ms/s", "cpu", "cpu_ms_per_s"),
        ("Down B/s", "down", "down_bytes_per_client_s"),
        ("MB", "megabytes", "megabytes"),
    ):
        row(label, f"{ours[own]:,.0f}", f"{theirs[key]:,.0f}", f"1/{theirs[key] / ours[own]:.1f}")


def table_of_strain(options: argparse.Namespace) -> None:
    heading("Records", "`GET /`, CPU ms", "A course's page, CPU ms", "Pages/s",
            "`/healthz`, median ms", "Snapshots/s")
    for records in (1000, 100_000):
        got = strain.measure(options.build / "bin", records, options.seconds, COURSE)
        row(f"{records:,}", f"{got['front_cpu']:.1f}", f"{got['course_cpu']:.1f}",
            f"{got['pages']:.0f}", f"{got['health']:.1f}", f"{got['snapshots']:.1f}")


def table_of_broadcast(options: argparse.Namespace) -> None:
    tallies = audience.measure(options.build / "bin", options.viewers, options.seconds)
    heading("Viewers", "Server's CPU ms/s", "Ratio", "Requests/s to it", "To nginx",
            "nginx's CPU ms/s", "Segments/s each", "Their B/s", "B/s in all",
            "Behind in s, median / worst")
    alone = tallies[1].server_cpu / tallies[1].seconds
    for count, got in tallies.items():
        cpu, watched = got.server_cpu / got.seconds, count * got.seconds
        row(f"{count:,}", f"{cpu * 1000:.2f}", f"{cpu / alone:.2f}",
            f"{got.passed_on / got.seconds:.1f}", f"{got.requests / got.seconds:,.0f}",
            f"{got.nginx_cpu * 1000 / got.seconds:.1f}", f"{len(got.behind) / watched:.2f}",
            f"{got.segment_bytes / watched:.0f}", f"{got.received_bytes / watched:,.0f}",
            f"{statistics.median(got.behind):.1f} / {max(got.behind):.1f}")


def table_of_gymnasium(options: argparse.Namespace) -> None:
    if not shutil.which("micromamba"):
        print("\nThe table of Gymnasium is left out: it needs micromamba.", flush=True)
        return
    python = subprocess.check_output([ROOT / ".ci" / "gymnasium"], text=True).strip()
    rates = json_of([python, ROOT / "tests" / "bench" / "gymnasium_rate.py",
                     options.build / "tests" / "crane_rate_bench"])
    heading("On one core", "Steps/s", "Times `Pendulum-v1`", "Of the bare step")
    for name, key in (("The crane's bare step in C, 256 runs", "bare"),
                      ("`Hawser/Crane-v0`, vector of 256", "crane"),
                      ("`Hawser/Crane-v0`, one", "one_crane"),
                      ("`Hawser/Race-v0`, vector of 256", "race"),
                      ("`Pendulum-v1`, vector of 256", "pendulum")):
        share = f"{rates[key] / rates['bare']:.0%}" if "crane" in name.lower() else ""
        row(name, f"{round(rates[key], -3):,.0f}", f"{rates[key] / rates['pendulum']:.1f}", share)


def table_of_program(name):
    def table(options):
        print(flush=True)
        subprocess.run([options.build / "tests" / f"{name}_bench"], check=True)

    return table


TABLES = {
    "load": table_of_load,
    "teams": table_of_teams,
    "websocket": table_of_websocket,
    "tcp": table_of_tcp,
    "rival": table_of_rival,
    "limits": table_of_limits,
    "strain": table_of_strain,
    "broadcast": table_of_broadcast,
    "gymnasium": table_of_gymnasium,
    **{name: table_of_program(name) for name in ("lag", "step", "replay", "frame")},
}


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)} (default: all)")
    parser.add_argument("--seconds", type=int, default=25, help="to measure each load for")
    parser.add_argument("--racers", type=int, nargs="+", default=[64, 100, 1000], metavar="N")
    parser.add_argument("--limits", type=int, nargs="+", default=[2000, 3000, 4000], metavar="N")
    parser.add_argument("--teams", type=int, default=250, metavar="N")
    parser.add_argument("--viewers", type=int, default=5000, metavar="N")
    parser.add_argument("--build", type=pathlib.Path, default=BUILD, metavar="DIR")
    parser.add_argument(
        "--rival",
        metavar="COMMAND",
        help="in place of DDNet: loads another server with 64 players, and prints cpu_ms_per_s, "
        "down_bytes_per_client_s and rss_kib as JSON",
    )
    options = parser.parse_args()
    for name in set(options.tables) - set(TABLES):
        parser.error(f'no table is called "{name}"')
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    for name in options.tables or TABLES:
        TABLES[name](options)


if __name__ == "__main__":
    main()
