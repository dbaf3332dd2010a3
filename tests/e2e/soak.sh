#!/usr/bin/env bash
# soak.sh BIN [SECONDS]: joins, leaves, crashes, course changes and reloads on one server, by default
# for ten minutes. Give it build/sanitizers/bin, and the server's exit status reports any leak.
set -euo pipefail
bin=$(realpath "$1")
end=$((SECONDS + ${2:-600}))
starter=$(realpath "$(dirname "$0")/../../docs/examples/starter.tmj")
folder=$(mktemp -d)
cd "$folder"
export XDG_DATA_HOME=$folder XDG_CACHE_HOME=$folder ASAN_OPTIONS=quarantine_size_mb=8
rooms=(race practice crane attic)

configure() {
    sed "s/\"x\": *\([0-9]*\)/\"x\": \1.0$((RANDOM % 10))/" "$starter" >own.tmj
    printf '[room race]\nmode = race\nbots = %d\nrotation = girders, own.tmj\n' $((RANDOM % 3))
    printf '[room practice]\nmode = practice\nrotation = girders, own.tmj, regatta\n'
    printf '[room crane]\nmode = crane\nbots = 1\n'
    ((RANDOM % 2)) || printf '[room attic]\nmode = practice\nrotation = girders\n'
} >server.ini

visit() {
    local part=() ending=(timeout 60)
    ((RANDOM % 4)) || part=(--spectate)
    ((RANDOM % 5)) || ending=(timeout --signal KILL 2)
    "${ending[@]}" "$bin/hawser-cli" bot "$address" --room "${rooms[RANDOM % 4]}" "${part[@]}" \
        --name "crew $((RANDOM % 20))" --count $((1 + RANDOM % 4)) --seconds $((1 + RANDOM % 12)) \
        --bad-link "rtt=$((RANDOM % 200)),loss=$((RANDOM % 10))"
}

configure
"$bin/hawser-server" --bind 127.0.0.1 --port 0 --data data --config server.ini >out 2>log &
server=$!
trap 'kill $server 2>/dev/null' EXIT
until address=$(grep -o '127[0-9.:]*' out); do
    kill -0 $server
    sleep 0.1
done

for ((turn = 1; SECONDS < end; turn++)); do
    visit &>/dev/null &
    if ((turn % 7 == 0)); then
        "$bin/hawser-cli" admin next --data data --room "${rooms[RANDOM % 3]}" >/dev/null
    fi
    if ((turn % 20 == 0)); then
        configure
        kill -HUP $server
    fi
    ((turn % 60)) || echo "after $SECONDS s: $(grep VmRSS /proc/$server/status)"
    sleep 1
done

trap - EXIT
kill $server
wait $server || {
    tail -n 60 log
    exit 1
}
wait
cut -d ' ' -f 2 log | sort | uniq -c
rm -r "$folder"
