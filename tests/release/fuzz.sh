#!/usr/bin/env bash
# Fuzzes the named targets of tests/fuzz, or all of them, for FUZZ_SECONDS each (default 60).
# New inputs, logs and anything that crashes stay under build-fuzz/findings.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

seconds=${FUZZ_SECONDS:-60}
names=("$@")
if ((${#names[@]} == 0)); then
    for list in tests/fuzz/*/CMakeLists.txt; do
        names+=("$(basename "$(dirname "$list")")")
    done
fi

# A folder's target is named by its call to muster_fuzzer.
target_of() {
    sed -n 's/^ *muster_fuzzer(\([^ )]*\).*/fuzz-\1/p' "tests/fuzz/$1/CMakeLists.txt" | grep .
}

fuzz() {
    local name=$1 target=$2 findings=build-fuzz/findings/$1
    mkdir -p "$findings/corpus"
    # libFuzzer writes only to the first folder that it is given.
    if "build-fuzz/tests/bin/$target" -max_total_time="$seconds" -timeout=25 \
        -artifact_prefix="$findings/" "$findings/corpus" "tests/fuzz/$name/corpus" \
        >"$findings/log" 2>&1; then
        echo "$name: $(grep '^Done' "$findings/log")"
    else
        tail -n 60 "$findings/log" >&2
        echo "$name: FAILED; see $findings" >&2
        return 1
    fi
}

targets=()
for name in "${names[@]}"; do
    targets+=("$(target_of "$name")")
done

need "${build_packages[@]}" libcriterion-dev "${clang_packages[@]}"
configure build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 \
    -DMUSTER_TESTS=ON -DMUSTER_FUZZ=ON -DMUSTER_SANITIZE=address,undefined
cmake --build build-fuzz --target "${targets[@]}"

status=0
for index in "${!names[@]}"; do
    fuzz "${names[index]}" "${targets[index]}" || status=1
done
exit "$status"
