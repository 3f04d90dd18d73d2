#!/usr/bin/env bash
# Builds the JavaScript kit, and then the page and the console in build/share/muster.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=.ci/tasks.sh
source .ci/tasks.sh

clients/js/build.sh
need_npm clients/web
npm run --prefix clients/web --silent build
