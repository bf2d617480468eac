#!/usr/bin/env bash
# The installed package, moved elsewhere, and hosts built against it. The second argument is the build.
# shellcheck source=tests/support/projects.sh
source "$(dirname "$0")/../support/projects.sh"
build=$2
start_display

echo "the installed command finds its scenes after the prefix is moved"
quietly cmake --install "$build" --prefix first
mv first 'moved prefix'
prefix="$PWD/moved prefix"
tarn=$prefix/bin/tarn
works render marble --time 0 --size 64x36 -o marble.png
version=$("$tarn" --version | cut -d' ' -f2)
libraries=$(dirname "$(find "$prefix" -name libtarn.a)")

echo "only tarn_ symbols are global, and the library needs only libc and libm"
nm -g --defined-only "$libraries/libtarn.a" | awk 'NF == 3 && $3 !~ /^tarn_/ { print; exit 1 }'
nm -D --defined-only "$libraries/libtarn.so" | while read -r _ _ name; do
    grep -rqE "\b$name\(|, ${name%_table}\)" "$prefix/include" || fail "$name is exported, and in no header"
done
readelf -d "$libraries/libtarn.so" | awk '/NEEDED/ && !/lib[cm]\.so/ { print; exit 1 }'

echo "each header compiles alone, as C99 and as C++11"
for header in "$prefix"/include/tarn/*.h; do
    echo "#include <tarn/$(basename "$header")>" >alone.c
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror -I"$prefix/include" -fsyntax-only alone.c
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -I"$prefix/include" -fsyntax-only -xc++ alone.c
done

echo "pkg-config gives the flags for a host"
ln -s "$prefix" plain
read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find plain/ -name tarn.pc)") pkg-config --cflags --libs tarn)
cc "$source_root/tests/embed/hosts/version.c" "${flags[@]}" -o version
[[ $(LD_LIBRARY_PATH=$libraries ./version) == "$version" ]] || fail "the version"

echo "hosts with glad, GLEW and epoxy, and a scene as a CTest test"
works test dab.ini --update
make_project hosts -S "$source_root/tests/embed/hosts" -DCMAKE_PREFIX_PATH="$prefix" -DSCENE="$PWD/dab.ini"
for loader in glad glew epoxy; do hosts/with_$loader; done
quietly ctest --test-dir hosts --no-tests=error

echo "the examples draw, and close"
make_project examples -S "$source_root/tools/examples" -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_C_FLAGS="-Wall -Wextra -Werror"
# shows TITLE EXPRESSION OPERATOR...: after ImageMagick's operators, the window makes that true.
shows() {
    screenshot "$(xdotool search --name "^$1\$")" now.png && [[ $(convert now.png "${@:3}" -format "%[fx:$2]" info:) == 1 ]]
}
# finish TITLE KEY...: the example takes those keys, and closes well on Escape.
finish() {
    xdotool windowfocus "$(xdotool search --name "^$1\$")" key "${@:2}" keydown Escape
    wait $! || fail "$1 ended badly"
    xdotool keyup Escape
}
examples/glfw_ink &
wait_for shows Ink 'maxima.b > 0.5'
finish Ink space

echo "the game follows its window's size, shows the lake and the bottle, and saves and loads"
examples/sdl_lake &
wait_for xdotool search --onlyvisible --name '^Lake$' windowsize 160 90
wait_for shows Lake 'w == 160 && p{80,60}.b > p{80,60}.r + 0.1'
wait_for shows Lake 'maxima.r > 0.4' -fx r-g
finish Lake F5 F9
