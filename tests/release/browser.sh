#!/usr/bin/env bash
# Uses the web page, its playground and the console in Chromium, against real servers and bots.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

need chromium openssl
build_release
clients/web/build.sh
npm test --prefix clients/web
