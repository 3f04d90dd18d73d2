#!/usr/bin/env bash
# The JavaScript kit: native hashes and saves, a real server, its tarball in Node and Chromium, and
# its size and speed.
set -euo pipefail
cd "$(dirname "$0")/../.."
source .ci/tasks.sh

need chromium
build_release
clients/js/build.sh
for file in clients/js/test/*.test.js; do
    node --test-reporter=spec "$file"
done
