#!/usr/bin/env bash
# Checks that an AArch64 build, run under qemu-user, gives the same hashes as this machine's.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh
# shellcheck source=tests/determinism/builds.sh
source tests/determinism/builds.sh

libraries=$PWD/$builds/arm64
linked_packages=(libcjson-dev libcjson1 libexpat1-dev liblua5.4-dev libsodium-dev libuv1
    libuv1-dev libzstd-dev zlib1g-dev)

# Unpacks what the scenario loader links, so that the system needs no second architecture.
unpack_libraries() {
    local package apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o Dir::State::status=/dev/null -o Dir::State::lists="$libraries/lists"
        -o Dir::Cache="$libraries/cache" -o APT::Sandbox::User="$(id -un)")
    mkdir -p "$libraries"/{lists/partial,cache}
    "${apt[@]}" update
    (cd "$libraries" && "${apt[@]}" download "${linked_packages[@]}")
    for package in "$libraries"/*.deb; do
        dpkg-deb --extract "$package" "$libraries"
    done
    find "$libraries" -xtype l -delete # with these broken links gone, the static libraries are used
    echo "${linked_packages[*]}" >"$libraries/unpacked"
}

need "${build_packages[@]}" libcriterion-dev qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
[[ $(cat "$libraries/unpacked" 2>/dev/null) == "${linked_packages[*]}" ]] || unpack_libraries
record_reference

# pkg-config describes this machine's libraries, but CMake looks for them only among the unpacked.
build_hashes aarch64 -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_BUILD_TYPE=Release -DMUSTER_WERROR=ON \
    -DCMAKE_FIND_ROOT_PATH="$libraries" -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY \
    -DCMAKE_C_FLAGS="-isystem $libraries/usr/include -isystem $libraries/usr/include/aarch64-linux-gnu"
expect_reference aarch64 2 qemu-aarch64 -L /usr/aarch64-linux-gnu
