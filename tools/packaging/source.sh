# shellcheck shell=bash
# the source, whose library builds with only a C compiler and CMake, in build-source or the folder given

out=${1:-build-source}
(($# <= 1)) || { echo "tools/package source takes at most one argument, a folder" >&2 && exit 2; }

# shellcheck disable=SC2034,SC2154 # tools/packages.sh has it, and reads it
needs[source]="to make the source package: gcc libc6-dev cmake ninja-build python3-glad libcglm-dev"
install_packages source

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if ! log=$(cmake -S . -B "$work/build" -G Ninja -DTARN_TOOLS=OFF 2>&1 &&
    cmake --build "$work/build" --target glad/src/gl.c 2>&1); then
    printf '%s\n' "$log" >&2
    exit 3
fi
name=tarn-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$work/build/CMakeCache.txt")
tree=$work/$name
mkdir -p "$tree/third_party" "$out"
tar -c --exclude={node_modules,.cache,__pycache__,tarn-results} .ci .clang-* .gitignore CMakeLists.txt \
    CMakePresets.json LICENSE README.md assets cmake docs shaders src tests tools web | tar -x -C "$tree"
cp -r "$work"/build/{glad,cglm} "$tree/third_party"

# licence FOLDER FILE...
licence() {
    cat "${@:2}" >"$tree/third_party/$1/LICENSE" ||
        { echo "The package must carry $1's licence, which it takes from Debian's files." >&2 && exit 3; }
}
licence cglm /usr/share/doc/libcglm-dev/copyright
licence glad /usr/share/doc/python3-glad/copyright /usr/share/common-licenses/{Apache-2.0,CC0-1.0}

tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX --mtime=2000-01-01 -c "$name" |
    gzip -n >"$work/package"
mv "$work/package" "$out/$name-source.tar.gz"
echo "Wrote $out/$name-source.tar.gz" >&2
