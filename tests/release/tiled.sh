#!/usr/bin/env bash
# Checks that random maps close the cells that Tiled's own tmxrasterizer paints.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

need tiled python3-pil
build_release
/usr/bin/python3 -B tests/release/tiled/compare.py build/bin/muster
