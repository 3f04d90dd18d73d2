#!/usr/bin/env bash
# Builds the kit in clients/js/dist, and packs it as build/dist/muster-client-VERSION.tgz.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tasks.sh

need clang lld llvm wasi-libc libclang-rt-dev-wasm32 cmake ninja-build pkg-config dpkg-dev make \
    autoconf automake libtool
.ci/static/libraries.sh wasm
configure build-wasm --toolchain "$PWD/.ci/static/wasm.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DMUSTER_SERVER=OFF -DMUSTER_PLAY=OFF -DMUSTER_OFFLINE=ON
cmake --build build-wasm --target online offline

need_npm clients/js
mkdir -p build/dist
cd clients/js
rm -rf dist
npm run --silent build
npm pack --silent --pack-destination ../../build/dist
