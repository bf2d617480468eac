#!/usr/bin/env bash
# The other ways to build and ship Tarn: FetchContent and CPack. The second argument is the build.
# shellcheck source=tests/support/projects.sh
source "$(dirname "$0")/../support/projects.sh"
build=$2
version=$("$tarn" --version | cut -d' ' -f2)

echo "FetchContent builds the library alone, with no pkg-config, GLFW or EGL to be found"
mkdir repository
cp -r "$source_root"/{CMakeLists.txt,cmake,src,shaders} repository
quietly git -C repository init -b main
quietly git -C repository add .
quietly git -C repository -c user.name=test -c user.email=test@example.invalid commit -m library
make_project fetched -S "$source_root/tests/embed/hosts" -DTARN_GIT="file://$PWD/repository" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,glfw3}=ON
[[ $(fetched/version) == "$version" ]] || fail "the fetched version"

echo "CPack makes a .deb and a tarball"
quietly cpack --config "$build/CPackConfig.cmake" -B packages
dpkg-deb --field packages/*.deb Depends | grep -q libglfw3
dpkg-deb -x packages/*.deb unpacked
tar -xf packages/*.tar.gz
for tarn in unpacked/usr/bin/tarn tarn-*/bin/tarn; do
    works render tunnel --time 0 --stats s.jsonl
done
