#!/usr/bin/env bash
# Runs the Windows zip under Wine beside the Linux build, and then the unit and scenario tests.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

need wine wine64 xvfb xauth x11-apps openssl python3-pil
build_release
./dev windows

# Wine takes the encoding of file names from the locale.
export WINEPREFIX=$PWD/build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe=d'
wineboot --init
wineserver --wait # or the programs below would share a desktop that has no display
MUSTER_ZIP=$PWD/build/dist/muster-windows.zip MUSTER_BIN=$PWD/build/bin \
    xvfb-run -a -s '-screen 0 1280x800x24' \
    /usr/bin/python3 -B tests/release/windows/test_zip.py -v

configure build-windows -DMUSTER_TESTS=ON
cmake --build build-windows
export WINEPATH=$PWD/build-windows/zip/muster # for the DLLs that the server imports
run_tests build-windows
