#!/usr/bin/env bash
# Prettier, ESLint and TypeScript, on the page, the package and their tests. --fix reformats first.
set -euo pipefail
# shellcheck source=tests/web/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"
cd "$root"

install_node_modules
PATH=$root/tests/web/node_modules/.bin:$PATH
[[ ${1:-} == --fix ]] && format=--write || format=--check
prettier "$format" --log-level warn --print-width 100 'web/**/*.{js,ts,css,html,json}' 'tests/web/*.js'
eslint --config tests/web/eslint.config.js --max-warnings 0 'web/**/*.js' 'tests/web/*.js'
tsc --project tests/web
