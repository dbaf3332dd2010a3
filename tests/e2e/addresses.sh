#!/usr/bin/env bash
# addresses.sh BIN CASE: runs a server and its clients in a network namespace of their own.
set -euo pipefail
bin=$1

[[ ${3:-} == inside ]] || exec unshare --map-root-user --net "$0" "$bin" "$2" inside
ip link set lo up
coproc server { exec "$bin/hawser-server" --course dash.tmj --exit-with-stdin; }
read -r -t 60 _ <&"${server[0]}"

case $2 in
second)
    # The kernel would reply from 127.0.0.1. A relay takes replies only from the address that it
    # asked, as a firewall does, and --bad-link puts one in the way.
    "$bin/hawser-cli" status 127.0.0.2 --seconds 60 >&2
    "$bin/hawser-cli" bot 127.0.0.3 --room practice --inputs dash.jsonl --runs 1 --bad-link rtt=2
    ;;
link-local)
    ip link add near type veth peer name far
    ip address add fe80::1/64 dev near nodad
    "$bin/hawser-cli" status localhost --seconds 60
    ;;
esac
