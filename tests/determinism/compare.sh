#!/usr/bin/env bash
# Checks that the simulation gives the same bits with either compiler, any optimisation, with and
# without the vector loops and on any number of threads, and that its threads do not race.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh
# shellcheck source=tests/determinism/builds.sh
source tests/determinism/builds.sh

need "${build_packages[@]}" libcriterion-dev "${clang_packages[@]}"
record_reference

build_hashes gcc-debug-portable -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=Debug -DMUSTER_PORTABLE=ON
expect_reference gcc-debug-portable 2

build_hashes clang-release-portable -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Release \
    -DMUSTER_PORTABLE=ON
expect_reference clang-release-portable 5

build_hashes clang-debug-tsan -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS=-O1 -DMUSTER_SANITIZE=thread
cmake --build "$builds/clang-debug-tsan" --target muster-pool-stress -- --quiet
export TSAN_OPTIONS=halt_on_error=1
expect_reference clang-debug-tsan 3
"$builds/clang-debug-tsan/tests/bin/muster-pool-stress"
echo "ThreadSanitizer finds no race in the simulation or the worker pool"
