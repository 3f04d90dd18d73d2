#!/usr/bin/env bash
# Plays each demo for three minutes, once without a break and once through 24 saves, and verifies
# a recording of it.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

build_release >&2
muster=build/bin/muster
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

hash_after() {
    "$muster" sim "$@" --json | grep -o '"hash": "[0-9a-f]*"'
}

for file in server/scenarios/demos/*.json; do
    demo=$(basename "$file" .json)
    unbroken=$(hash_after "$demo" --seconds 180 --record "$folder/replay")
    source=$demo
    for _ in $(seq 24); do
        resumed=$(hash_after "$source" --seconds 7.5 --save "$folder/save")
        source=$folder/save
    done
    if [[ $resumed != "$unbroken" ]]; then
        echo "$demo: resuming gave $resumed instead of $unbroken" >&2
        exit 1
    fi
    "$muster" replay "$folder/replay" --verify
done
