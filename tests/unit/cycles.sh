#!/usr/bin/env bash
# Calls between the library's files go one way. It gets the command, and then the object files.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

# Prints "CALLER CALLEE" for each pair of files where one uses a symbol that the other defines.
list_calls() {
    nm --print-file-name --extern-only --portability "$@" | awk -F': ' '
        { file = $1; sub(/.*\.dir\/(\.\/)?/, "", file); sub(/\.o$/, "", file); split($2, symbol, " ") }
        symbol[2] == "U" { uses[file " " symbol[1]]; next }
        { home[symbol[1]] = file }
        END { for (use in uses) { split(use, part, " "); if (part[2] in home) print part[1], home[part[2]] } }'
}

calls=$(list_calls "${@:2}" | sort -u)
grep -qx "gpu/field.c gpu/pool.c" <<<"$calls" || fail "the calls between files were not found"
loops=$(tsort <<<"$calls" 2>&1 >/dev/null) || fail "files call each other in a cycle:"$'\n'"$loops"
