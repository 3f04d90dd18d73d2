#!/usr/bin/env bash
# Serves a demo or a scenario on a free loopback port, for as long as muster-play is open.
set -euo pipefail

programs=${MUSTER_PROGRAMS:-$(dirname "$0")/../../build/bin}

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    cat <<'END'
usage: ./dev play [DEMO | SCENARIO | FOLDER] [SERVER OPTIONS] [-- CLIENT OPTIONS]

Without a name it plays the demo battle, and F10 in the window lists the others.
A scenario, or a folder's game.json, is watched: each edit shows as soon as it is saved.
For example: ./dev play my.json --debug -- --team red
END
    exit
fi
if [[ ! -x $programs/muster-play ]]; then
    echo "$programs/muster-play has not been built: it needs SDL2 and -DMUSTER_PLAY=ON" >&2
    exit 1
fi

server_arguments=()
if [[ -f ${1:-}/game.json && -d ${1:-} ]]; then
    set -- "${1%/}/game.json" "${@:2}"
fi
while (($#)) && [[ $1 != -- ]]; do
    server_arguments+=("$1")
    shift
done
shift || true

folder=$(mktemp -d)
children=()
stop() {
    for child in "${children[@]}"; do
        kill "$child" 2>/dev/null || true
        wait "$child" 2>/dev/null || true
    done
    wait
    rm -rf "$folder"
}
trap stop EXIT

# The server's log comes through a pipe, so that its port can be read.
mkfifo "$folder/log"
"$programs/muster" serve --bind 127.0.0.1 --port 0 --linger 3 --watch --restart-on-edit --allow-restart \
    "${server_arguments[@]}" 2>"$folder/log" &
children+=($!)
exec {log}<"$folder/log"

address=
while [[ ! $address ]] && read -r -u "$log" line; do
    echo "$line" >&2
    if [[ $line =~ listening\ on\ ([0-9.]+:[0-9]+) ]]; then
        address=${BASH_REMATCH[1]}
    fi
done
if [[ ! $address ]]; then
    wait "${children[0]}"
    exit
fi
cat <&"$log" >&2 &

"$programs/muster-play" "$address" "$@" &
children=($! "${children[@]}")
wait $!
