#!/usr/bin/env bash
# spectators.sh BIN: opens a loopback server and closes it again, in a network namespace of its own,
# and prints what a visitor at the machine's other address meets at each step.
set -euo pipefail
bin=$1
[[ ${2:-} == inside ]] || exec unshare --map-root-user --net "$0" "$bin" inside

ip link set lo up
ip address add 10.77.0.1/32 dev lo
# The clients end with the server, and the server with this script.
coproc server { exec "$bin/hawser-server" --bind 127.0.0.1 --course girders --exit-with-stdin; }
read -r -t 60 _ <&"${server[0]}"

cli() { "$bin/hawser-cli" "$@"; }
listeners() { ss --udp --listening --numeric --no-header 'sport = 7390' | awk '{ print $4 }'; }
players() { cli admin players | awk 'NR > 1 { printf "#%s %s in %s; ", $1, $2, $3 }'; }
await_player() {
    for _ in {1..600}; do
        [[ $(players) == *"$1"* ]] && return
        sleep 0.1
    done
    return 1
}

cli bot 127.0.0.1 --name host --room practice >/dev/null &
await_player host
echo "never opened: $(cli admin close 2>&1)"

cli admin open >/dev/null
echo "open: $(listeners)"
echo "player: $(cli bot 10.77.0.1 --seconds 60 2>&1)"
exec {visitor}< <(cli watch 10.77.0.1 --name visitor 2>&1 >/dev/null)
await_player visitor
echo "while open: $(players)"

cli admin close >/dev/null
echo "visitor: $(cat <&"$visitor")"
echo "closed: $(listeners)"
echo "after: $(players)."
