#!/usr/bin/env bash
# lan.sh BIN: prints what "status --lan" finds on a cable between two network namespaces of its own.
set -euo pipefail
bin=$1

case ${2:-} in
"")
    exec unshare --map-root-user --net "$0" "$bin" player
    ;;
player)
    coproc host { exec unshare --net "$0" "$bin" host; }
    read -r -t 60 _ <&"${host[0]}"
    # shellcheck disable=SC2154
    ip link add near type veth peer name far netns "$host_PID"
    ip address add 10.77.0.1/24 dev near
    ip link set near up
    echo cabled >&"${host[1]}"
    read -r -t 60 _ <&"${host[0]}"
    for _ in {1..120}; do
        found=$("$bin/hawser-cli" status --lan --seconds 0.5) || continue
        [[ $found == "[]" ]] || break
    done
    echo "$found"
    ;;
host)
    echo apart
    read -r _
    ip address add 10.77.0.2/24 dev far
    ip link set far up
    exec "$bin/hawser-server" --course girders --exit-with-stdin
    ;;
esac
