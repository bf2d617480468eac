#!/usr/bin/env bash
# The other ways to build and ship Tarn: FetchContent and CPack. The second argument is the build.
# shellcheck source=tests/support/projects.sh
source "$(dirname "$0")/../support/projects.sh"
build=$2
version=$("$tarn" --version | cut -d' ' -f2)

echo "FetchContent builds the library alone, with no pkg-config, GLFW or EGL to be found"
mkdir repository
cp -r "$source_root"/{CMakeLists.txt,LICENSE,README.md,assets,cmake,docs,shaders,src,tools} repository
quietly git -C repository init -b main
quietly git -C repository add .
quietly git -C repository -c user.name=test -c user.email=test@example.invalid commit -m source
make_project fetched -S "$source_root/tests/embed/hosts" -DTARN_GIT="file://$PWD/repository" \
    -DCMAKE_DISABLE_FIND_PACKAGE_{PkgConfig,glfw3}=ON
[[ $(fetched/version) == "$version" ]] || fail "the fetched version"

echo "asked for the command too, it builds and installs that"
make_project fetched -S "$source_root/tests/embed/hosts" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=OFF \
    -DTARN_{TOOLS,INSTALL}=ON -DTARN_{WINDOW,OPTIONAL_LIBRARIES}=OFF
quietly cmake --install fetched --prefix "$PWD/from-git"
rm -rf repository fetched
renders_the_pond from-git
links_a_host from-git

echo "CPack makes a .deb and a tarball"
quietly cpack --config "$build/CPackConfig.cmake" -B packages
dpkg-deb -x packages/*.deb unpacked
renders_the_pond unpacked/usr
links_a_host unpacked/usr
test -s unpacked/usr/share/doc/tarn/docs/toy.md
tar -xf packages/*.tar.gz
diff -r unpacked/usr/share tarn-*/share
tarn=$(echo tarn-*/bin/tarn) works --version

echo "the .deb depends on the package of each library that the command needs"
depends=", $(dpkg-deb --field packages/*.deb Depends),"
for library in $(readelf -d unpacked/usr/bin/tarn | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p'); do
    owner=$(dpkg-query -S "*/$(cc -dumpmachine)/$library" | cut -d: -f1)
    [[ $depends == *", $owner"[,\ ]* ]] || fail "$library is in $owner, and it depends on$depends"
done
