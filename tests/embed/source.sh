#!/usr/bin/env bash
# The source package, and what a checkout says when it lacks what the package carries.
# shellcheck source=tests/support/projects.sh
source "$(dirname "$0")/../support/projects.sh"
version=$("$tarn" --version | cut -d' ' -f2)

echo "the package is the same each time, and has the licences"
quietly "$source_root/tools/package" source "$PWD/first"
quietly "$source_root/tools/package" source "$PWD/second"
cmp {first,second}/"tarn-$version-source.tar.gz"
mkdir "a folder"
tar -C "a folder" -xf first/*.tar.gz
package="$PWD/a folder/tarn-$version"
grep -q "Recep Aslantas" "$package/third_party/cglm/LICENSE"
grep -q "END OF TERMS AND CONDITIONS" "$package/third_party/glad/LICENSE"

# CMake with no Python, glad or pkg-config on its path, and none of the system's folders to search.
mkdir programs
for program in cc as ld ar ranlib cmake ninja uname; do
    ln -s "$(command -v $program)" programs
done
bare_cmake() {
    env -i PATH="$PWD/programs" cmake "$@"
}
bare=(-G Ninja -DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF -DCMAKE_BUILD_TYPE=None)

echo "its library builds and installs with only a compiler and CMake, and a host links it"
quietly bare_cmake -S "$package" -B built "${bare[@]}" -DTARN_{WINDOW,OPTIONAL_LIBRARIES}=OFF
grep -q "Only the library will be built" log
grep -q "apt-get install pkg-config libdeflate-dev libjansson-dev libegl-dev libstb-dev$" log
quietly bare_cmake --build built
quietly bare_cmake --install built --prefix "$PWD/prefix" --config None
ninja -C built -t deps >headers
grep -q 'cglm/cglm/struct.h' headers
if grep '/usr/.*\(cglm\|glad\|KHR\)' headers; then
    fail "it used the system's headers"
fi
links_a_host prefix

echo "once the command's libraries are there, it is installed too, and needs nothing of the source"
quietly cmake built -UCMAKE_FIND_USE_CMAKE_SYSTEM_PATH
quietly cmake --build built
quietly cmake --install built --prefix "$PWD/prefix" --config None
mv "$package/third_party" .
rm -r built "$package"
renders_the_pond prefix

echo "a checkout says what it lacks, and how to get it"
# lacks TEXT CMAKE_ARGUMENT...
lacks() {
    if bare_cmake -S "$source_root" -B checkout "${bare[@]}" -DTARN_TOOLS=OFF "${@:2}" >log 2>&1; then
        fail "it was configured"
    fi
    grep -qF "$1" log || fail "it said $(cat log)"
}
lacks "apt-get install python3-glad"
grep -q "apt-get install libcglm-dev" log
grep -q "source package" log
lacks "false is not, or does not run" -DTARN_GLAD="$(type -P false)"
lacks "set TARN_CGLM_INCLUDE" -DTARN_GLAD="$(command -v glad)" -DTARN_CGLM_INCLUDE="$PWD"
quietly bare_cmake -S "$source_root" -B checkout -DTARN_CGLM_INCLUDE="$PWD/third_party/cglm"
lacks "set TARN_TOOLS to OFF" -DTARN_TOOLS=ON
grep -q "apt-get install pkg-config .* libglfw3-dev$" log
