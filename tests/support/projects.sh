# shellcheck shell=bash
# Sourced by the scripts that build other CMake projects, in place of script.sh.
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/script.sh"

quietly() {
    "$@" >log 2>&1 || fail "$* said: $(cat log)"
}

# make_project FOLDER CMAKE_ARGUMENT...: configures and builds in FOLDER.
make_project() {
    quietly cmake -G Ninja -B "$@"
    quietly cmake --build "$1"
}
