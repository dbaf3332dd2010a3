#!/usr/bin/env bash
# websocket.sh BIN: serves the pages of a private game on every address, in network and mount
# namespaces of its own, and prints what visitors meet as the host changes the rules.
set -euo pipefail
bin=$1
[[ ${2:-} == inside ]] || exec unshare --map-root-user --net --mount "$0" "$bin" inside

ip link set lo up
ip address add 10.77.0.1/32 dev lo
ip address add fd77::1/128 dev lo nodad
printf '%s\n' 'fd77::1 six.test' 'fd78::1 both.test' '10.77.0.1 both.test' >hosts
mount --bind hosts /etc/hosts

configure() { printf '%s\n' '[server]' 'bind = 127.0.0.1' 'http = [::]:8080' "$@" >server.ini; }
configure
# The server ends with this script.
coproc server { exec "$bin/hawser-server" --config server.ini --course girders --exit-with-stdin; }
read -r -t 60 _ <&"${server[0]}"

cli() { "$bin/hawser-cli" "$@"; }
visit() { echo "$1: $(cli status --seconds 60 "$2" 2>&1)"; }

visit "own IPv4" ws://127.0.0.1:8080/ws
visit "own IPv6" "ws://[::1]:8080/ws"
visit "private IPv4" ws://10.77.0.1:8080/ws
visit "private IPv6" ws://six.test:8080/ws

cli admin open >/dev/null
visit "opened" ws://10.77.0.1:8080/ws
echo "player: $(cli bot ws://10.77.0.1:8080/ws --seconds 60 2>&1)"
cli admin close >/dev/null
visit "closed" ws://10.77.0.1:8080/ws

configure 'websocket = open'
cli admin reload >/dev/null
visit "IPv6 name" ws://six.test:8080/ws
visit "name with a dead address" ws://both.test:8080/ws

configure 'websocket = off'
cli admin reload >/dev/null
visit "off" ws://127.0.0.1:8080/ws
