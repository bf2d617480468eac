#!/usr/bin/env bash
# Builds the site and the package, and tests them in Chromium.
#
# tests/web/run.sh COMMAND [PATTERN]: COMMAND is the desktop's tarn, and PATTERN picks tests by name.
set -euo pipefail
# shellcheck source=tests/web/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

install_packages browser
install_node_modules
"$root/tools/package" web
TARN_COMMAND=$(realpath "$1") exec node --test-reporter=spec ${2:+"--test-name-pattern=$2"} "$root/tests/web/all.js"
