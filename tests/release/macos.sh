#!/usr/bin/env bash
# Compiles every source of the programs and the library for macOS, with the headers that Zig
# carries and this machine's for the dependencies. Nothing is linked or run.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

zig=$MUSTER_LIBRARIES/zig/bin/zig
[[ -x $zig ]] || micromamba create -q -y -p "$MUSTER_LIBRARIES/zig" -c conda-forge zig
need "${build_packages[@]}"
configure build-macos -DCMAKE_BUILD_TYPE=Release -DMUSTER_PORTABLE=ON -DMUSTER_WERROR=ON
cmake --build build-macos --target muster_starter # which writes two sources

/usr/bin/python3 -B tests/release/macos/compile.py "$zig" build-macos
