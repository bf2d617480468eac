# shellcheck shell=bash
# the library and the command for Windows, in build-windows and as a zip there
#
# MinGW compiles the dependencies from Debian's source packages, and they are linked statically.
# Arguments go to CMake.

out=$PWD/build-windows
sources=$out/dependencies/sources
prefix=$out/dependencies/prefix
libraries=(glfw3 imgui jansson libdeflate lcms2 libwebp tiff assimp)

# shellcheck disable=SC2034,SC2154 # tools/packages.sh has it, and reads it
needs[windows]="to build: cmake ninja-build pkg-config python3-glad libcglm-dev libstb-dev
to build for Windows: g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev libutfcpp-dev dpkg-dev"

quietly() {
    local log
    log=$("$@" 2>&1) || { printf '%s\n' "$log" >&2 && exit 3; }
}

# From the mirrors that apt already uses, with lists of our own: the system's settings stay as they are.
fetch_sources() (
    local work=$sources/apt library release
    echo "Fetching Debian's source packages: $*" >&2
    rm -rf "$work"
    mkdir -p "$work"/{lists/partial,cache}
    cd "$work" || exit
    release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -E " $release(-updates|-security)? main$" | sort -u >sources.list ||
        { echo "apt's sources have no mirror of Debian $release" >&2 && exit 3; }
    local apt=(apt-get -o "Dir::Etc::SourceList=$work/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache")
    quietly "${apt[@]}" update
    quietly "${apt[@]}" source --only-source "$@"
    for library; do mv "$library"-*/ "$sources/$library"; done
    rm -rf "$work"
)

# cross_build SOURCE FOLDER OPTION...
cross_build() {
    quietly cmake -G Ninja -S "$1" -B "$2" --toolchain "$PWD/cmake/mingw.cmake" -DCMAKE_BUILD_TYPE=Release "${@:3}"
    quietly cmake --build "$2"
}

copy_licences() {
    local library
    mkdir -p "$1"
    for library in "${libraries[@]}"; do cp "$sources/$library/debian/copyright" "$1/$library.txt"; done
    for library in libcglm-dev libstb-dev libutfcpp-dev libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base python3-glad; do
        [[ ! -f /usr/share/doc/$library/copyright ]] || cp "/usr/share/doc/$library/copyright" "$1/$library.txt"
    done
}

install_packages windows
missing=()
for library in "${libraries[@]}"; do
    [[ -d $sources/$library ]] || missing+=("$library")
done
((${#missing[@]} == 0)) || fetch_sources "${missing[@]}"

echo "Building in $out" >&2
cross_build tools/packaging/windows "$out/dependencies/build" -DSOURCES="$sources" -DCMAKE_INSTALL_PREFIX="$prefix"
quietly cmake --install "$out/dependencies/build"
cross_build . "$out" -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" "$@"

name=tarn-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$out/CMakeCache.txt")-windows-x64
rm -rf "$out/staged" "$out/$name.zip"
quietly cmake --install "$out" --strip --prefix "$out/staged/$name"
# The installed README is for a checkout.
rm "$out/staged/$name/share/doc/tarn/README.md"
cp tools/packaging/windows/README.md "$out/staged/$name"
copy_licences "$out/staged/$name/share/doc/tarn/licenses"
(cd "$out/staged" && cmake -E tar cf "../$name.zip" --format=zip "$name")
rm -rf "$out/staged"
echo "$out/$name.zip"
