# shellcheck shell=bash
# Sourced by the scripts that build. It knows what each job needs, and installs what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# What each job needs, as "reason: packages".
declare -A needs=(
    [build]="to build: build-essential cmake ninja-build pkg-config python3-glad libcglm-dev
to read and write pictures: libstb-dev libdeflate-dev
for WebP, HEIC, AVIF, TIFF and colour profiles: libwebp-dev libheif-dev libtiff-dev liblcms2-dev
for glTF, GLB, STL, FBX and PLY meshes: libassimp-dev
to write JSON: libjansson-dev
for a window: libglfw3-dev libglx-mesa0
for its panel: libimgui-dev fonts-dejavu-core
to draw with no display, and with no GPU: libegl-dev libegl-mesa0 libgl1-mesa-dri"
    [test]="to run the tests: libcmocka-dev libgl-dev libopengl-dev jq libxml2-utils locales procps
to test the window: xvfb xauth xdotool x11-apps x11-xserver-utils imagemagick libx11-dev
to test video and picture formats: ffmpeg libheif-examples
to test packaging and embedding: git file dpkg-dev libsdl2-dev libglew-dev libepoxy-dev gcc-mingw-w64-x86-64-win32"
    [lint]="to check the source: clang-format clang-tidy shellcheck glslang-tools mypy"
    [fuzz]="to fuzz: clang libclang-rt-dev"
)

# install_packages JOB...
install_packages() {
    local job reason packages package missing=() explanation="" installed=""
    if command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; then
        installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
    fi
    for job in "$@"; do
        while IFS=: read -r reason packages; do
            local absent=()
            for package in $packages; do
                [[ $'\n'$installed$'\n' == *$'\n'$package$'\n'* ]] || absent+=("$package")
            done
            ((${#absent[@]} == 0)) || explanation+="  $reason: ${absent[*]}"$'\n'
            missing+=("${absent[@]}")
        done <<<"${needs[$job]}"
    done
    ((${#missing[@]} > 0)) || return 0

    if [[ -z $installed ]]; then
        # Nothing here can tell what is installed, so this is kept for when the build fails.
        advice="This is not Debian. Install what it calls:"$'\n'$explanation
        return 0
    fi
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    printf 'Installing Debian packages%s:\n%s' "${as_root:+ with sudo}" "$explanation" >&2
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends "${missing[@]}"; } >&2; then
        echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
        exit 3
    fi
}

# build PRESET FOLDER TARGET [-DOPTION=VALUE...]: silent when there is nothing to do.
build() {
    local preset=$1 folder=$root/$2 target=$3 option log stale=0
    shift 3
    [[ -f $folder/build.ninja ]] || stale=1
    for option in "$@"; do
        option=${option#-D}
        grep -qs "^${option%%=*}:[A-Z]*=${option#*=}$" "$folder/CMakeCache.txt" || stale=1
    done
    ((stale == 0)) || echo "Building in $folder" >&2
    if ! log=$({ ((stale == 0)) || cmake -S "$root" -B "$folder" --preset "$preset" "$@"; } 2>&1 &&
        cmake --build "$folder" --target "$target" 2>&1); then
        printf '%s\n%s' "$log" "${advice:-}" >&2
        exit 3
    fi
}
