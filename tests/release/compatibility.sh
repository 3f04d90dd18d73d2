#!/usr/bin/env bash
# Builds the latest release from git. Then plays its bot, its Python kit and a program compiled
# against its header with today's server and library, and today's with the release's.
set -Eeuo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

release=86275de
here=tests/release/compatibility
declare -A trees=([released]=$PWD/build-release-$release [today]=$PWD)

need git python3 python3-enet python3-nacl
build_release >&2
if [[ ! -e ${trees[released]}/CMakeLists.txt ]]; then
    mkdir -p "${trees[released]}"
    git archive "$release" | tar -x -C "${trees[released]}"
fi
(cd "${trees[released]}" && configure build -DMUSTER_PLAY=OFF && cmake --build build >/dev/null)

folder=$(mktemp -d)
server=
scenario=duel
trap '[[ ! $server ]] || kill "$server"; rm -rf "$folder"' EXIT
trap 'echo "failed: $BASH_COMMAND" >&2' ERR

# against AGE COMMAND...: runs the command, with the address of a new server of that age after it.
against() {
    : >"$folder/log"
    "${trees[$1]}/build/bin/muster" serve "$here/$scenario.json" --port 0 2>>"$folder/log" &
    server=$!
    shift
    for _ in $(seq 300); do
        ! grep -q 'listening on' "$folder/log" || break
        sleep 0.1
    done
    "$@" "$(grep -o -m 1 '127.0.0.1:[0-9]*' "$folder/log")"
    kill "$server"
    wait "$server"
    server=
}

# with_library AGE PROGRAM [ARGS]
with_library() {
    local libraries=${trees[$1]}/build/lib
    shift
    [[ $(LD_LIBRARY_PATH=$libraries ldd "$1") == *"$libraries/libmuster.so"* ]]
    LD_LIBRARY_PATH=$libraries "$@"
}

exports() {
    nm -D --defined-only -j "${trees[$1]}/build/lib/libmuster.so" | sort
}

# Only the bot's own orders can move its soldier.
expect_soldier_moved() {
    (($(grep -o '"soldier", "team": "blue", "x": [0-9.]*' "$1" | sort -u | wc -l) > 5))
}

lost=$(comm -23 <(exports released) <(exports today))
[[ ! $lost ]] || { echo "the library no longer exports $lost" >&2 && exit 1; }

for client in released today; do
    cc -o "$folder/game" "$here/game.c" -I"${trees[$client]}/clients/lib/include" \
        -L"${trees[$client]}/build/lib" -lmuster -lm
    for host in released today; do
        against "$host" env PYTHONPATH="${trees[$client]}/clients/python" \
            /usr/bin/python3 -B "$here/game.py"
        echo "Python kit: $client, server: $host"
        for library in released today; do
            against "$host" with_library "$library" "$folder/game"
            echo "header: $client, library: $library, server: $host"
            # Today's bot may call functions that are newer than the released library.
            [[ $client/$library != today/released ]] || continue
            against "$host" with_library "$library" "${trees[$client]}/build/bin/muster-bot" \
                --seconds 4 --trace "$folder/trace" >/dev/null
            expect_soldier_moved "$folder/trace"
            echo "bot: $client, library: $library, server: $host"
        done
    done
done

scenario=rules
against today with_library released "${trees[released]}/build/bin/muster-bot" \
    --seconds 4 --trace "$folder/trace" >/dev/null
expect_soldier_moved "$folder/trace"
[[ $(<"$folder/trace") != *'"type": "spy"'* ]]
echo "bot: released, in a match that uses the rule language"

scenario=terrain
against today env PYTHONPATH="${trees[released]}/clients/python" /usr/bin/python3 -B "$here/terrain.py"
echo "Python kit: released, on a map with terrain"
