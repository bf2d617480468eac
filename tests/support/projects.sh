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

# renders_the_pond PREFIX: the command installed there draws the picture that the build's own does.
renders_the_pond() {
    local options=(render pond --time 0.05 --size 64x36 --set={fluid.{,dye_},water.{,caustics_}}grid=32x16)
    works "${options[@]}" -o wanted.png
    tarn=$1/bin/tarn works "${options[@]}" -o installed.png
    works compare wanted.png installed.png
}

# links_a_host PREFIX: by find_package, with the library installed there.
links_a_host() {
    rm -rf host
    make_project host -S "$source_root/tests/embed/hosts" -DCMAKE_PREFIX_PATH="$PWD/$1" -DONLY_VERSION=ON
    grep -qF "tarn_DIR:PATH=$PWD/$1/" host/CMakeCache.txt || fail "another Tarn was found"
    [[ "tarn $(host/version)" == "$("$tarn" --version)" ]] || fail "the version in $1"
}
