#!/usr/bin/env bash
# Compiles the client library for Windows with MinGW, which finds any call that only POSIX has.
# It is not linked or run: Debian has no Windows builds of ENet or libsodium.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

need "${build_packages[@]}" git gcc-mingw-w64-x86-64-win32
headers=$(mktemp -d)
trap 'rm -r "$headers"' EXIT
ln -s /usr/include/{enet,sodium,sodium.h} "$headers"

mapfile -t sources < <(files 'common/*.c' 'proto/*.c' 'clients/lib/*.c')
x86_64-w64-mingw32-gcc -fsyntax-only -std=c11 -Wall -Wextra -Werror -isystem "$headers" \
    -Icommon/include -Iproto -Iproto/include -Iclients/lib/include \
    -DMUSTER_EXPORTS -DMUSTER_VERSION='"0"' "${sources[@]}"
echo "${#sources[@]} files compile for Windows"
