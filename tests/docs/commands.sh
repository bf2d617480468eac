#!/usr/bin/env bash
# Runs the manual's shell commands, each page in a folder of its own, and builds its CMake and GLSL.
# The second argument is the build. A third, `web`, chooses the commands that need Emscripten.
#
# The functions below stand for the programs that the pages name. They run the real ones, but in
# less time, and with their output kept out of the checkout.
# shellcheck source=tests/support/projects.sh
source "$(dirname "$0")/../support/projects.sh"
# shellcheck source=tests/support/examples.sh
source "$source_root/tests/support/examples.sh"
# shellcheck source=tools/packages.sh
source "$source_root/tools/packages.sh"
build=$2 kind=sh${3:+.$3}

# Scenes are drawn small, and for a hundredth of their time. Screenshot tests run as they are written.
tarn() {
    local word previous="" words=() length=(--time 0.02) rate=()
    [[ ! ${1:-} =~ ^(test|compare|tiles|info)$ ]] || { "$tarn" "$@"; return; }
    for word; do
        [[ ! $previous =~ ^--(time|start)$ ]] || word+=e-2
        [[ $word != --time ]] || length=()
        [[ $word != --loop ]] || rate=(--fps 60) # so that it still has two frames
        words+=("$word") previous=$word
    done
    "$tarn" "${words[@]}" "${length[@]}" "${rate[@]}" --size 32x18
}

serves_the_page() {
    "$source_root/tools/run" web 0 >served &
    wait_for grep -q 'http://127.0.0.1:' served
    kill $!
}

tools/run() {
    if [[ ${1:-} == web ]]; then serves_the_page; else tarn=$source_root/tools/run tarn "$@"; fi
}

# It builds, and CTest then only prints its version.
tools/test() { "$source_root/tools/test" "$@" --version; }

tools/package() {
    if [[ $1 == web ]]; then "$source_root/tools/package" "$@"; else "$source_root/tools/package" "$@" "$PWD"; fi
}

# The benchmark takes hours with no GPU. It checks all its arguments first, and then finds no GL here.
build/bin/tarn-bench() {
    mkdir -p docs
    __EGL_VENDOR_LIBRARY_FILENAMES=none tarn=$build/bin/tarn-bench exits 3 EGL "$@"
}

cmake() { env -C "$source_root" cmake "$@"; }
npm() { command npm "$@" --offline --no-audit --no-fund --prefix "$PWD"; }

# A scene whose first line is a comment with a file's name is saved as that file.
save_named_scenes() {
    local scene name
    for scene in "$1"/*.ini; do
        name=$(sed -n '1s/^; \(.*\.ini\)$/\1/p' "$scene")
        [[ -z $name ]] || install -D "$scene" "$name"
    done
}

# Each line must succeed, or give the status that its comment "exits with N" names.
run_lines() {
    local line wanted status
    while read -r -u 3 line; do
        echo "$line"
        wanted=0 status=0
        [[ ! $line =~ "# exits with "([0-9]) ]] || wanted=${BASH_REMATCH[1]}
        (eval "${line// \~/ $PWD}") >log 2>&1 || status=$?
        ((status == wanted)) || fail "it ended with $status: $(cat log)"
    done 3< <(print_examples "$kind" "$1")
}

build_cmake() {
    [[ -d $scratch/prefix ]] || quietly cmake --install "$build" --prefix "$scratch/prefix"
    cp "$source_root/tests/embed/hosts/version.c" game.c
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(game C)' 'enable_testing()' \
        'add_executable(game game.c)' "$(print_examples cmake "$examples/docs-embedding-md")" \
        "$(print_examples cmake "$1")" >CMakeLists.txt
    make_project "$PWD/game" -S "$PWD" -DCMAKE_PREFIX_PATH="$scratch/prefix"
    quietly game/game
    quietly ctest --test-dir game --output-on-failure
}

compile_glsl() {
    local version
    needs[glsl]="to check the manual's GLSL: glslang-tools"
    install_packages glsl
    for version in '330 core' $'300 es\nprecision highp float;'; do
        { echo "#version $version" && cat "$source_root"/shaders/host/{environment,fluid,rain,water}.glsl &&
            print_examples glsl "$1" && echo 'void main() {}'; } >page.frag
        quietly glslangValidator page.frag
    done
}

shopt -s nullglob
start_display
mkdir files
cd files
make_readers_files
ln -s "$source_root/build-web" .
# What the toy saves when a recording is made.
cp ../dab.ini tarn-001.ini
works render tarn-001.ini --time 0 --save-state tarn-001.state

for page in "$examples"/*; do
    cp -a "$scratch/files" "$page/work"
    cd "$page/work"
    save_named_scenes "$page"
    run_lines "$page"
    [[ $kind == sh ]] || continue
    [[ -z $(print_examples cmake "$page") ]] || build_cmake "$page"
    [[ -z $(print_examples glsl "$page") ]] || compile_glsl "$page"
done
