#!/usr/bin/env bash
# make_fixtures.sh BIN FOLDER: has a release's own programs, in BIN, write the files that every
# later one must open. Run it once for each release, and never edit what it wrote.
set -euo pipefail
bin=$(realpath "$1")
scenes=$(realpath "$(dirname "$0")/../determinism/scenes")
mkdir -p "$2" && cd "$2"

# Between them, these moments give every saved field a value other than zero.
moments=(building:5 fighting:3.8 fighting:5.1 fighting:48 guarding:0.4 guarding:1.8 hopping:2.2
    marching:3.6 planning:0.201 training:0.2 training:48)
for moment in "${moments[@]}"; do
    name=${moment/:/-}
    "$bin/muster" sim "$scenes/${moment%:*}.json" --seconds "${moment#*:}" --save "$name.save"
    "$bin/muster" sim "$name.save" --seconds 0 --trace "$name.jsonl"
done

"$bin/muster" sim "$scenes/fighting.json" --seconds 8 --record fighting.replay --trace trace
tail -n 1 trace >fighting.replay.jsonl
for kind in swing shot hit heal death; do
    echo "$kind $(grep -o "\"event\":\"$kind\"" trace | wc -l)"
done >fighting.replay.events

# A server that is stopped while a player has the only seat.
"$bin/muster" serve "$scenes/training.json" --port 0 --state-folder state 2>log &
server=$!
trap 'kill "$server" "${bot:-}" 2>/dev/null; rm -f trace log' EXIT
sleep 1
"$bin/muster-bot" "$(grep -o '127.0.0.1:[0-9]*' log)" --seconds 60 --name ana --idle &
bot=$!
sleep 4
kill "$server" && wait "$server"
"$bin/muster" sim state/training.save --seconds 0 --trace state/training.jsonl
