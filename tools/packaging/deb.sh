# shellcheck shell=bash
# the library, the command and the manual as a Debian package, in build or the folder given

out=${1:-build}
(($# <= 1)) || { echo "tools/package deb takes at most one argument, a folder" >&2 && exit 2; }

# shellcheck disable=SC2034,SC2154 # tools/packages.sh has it, and reads it
needs[deb]="to find what the package depends on: dpkg-dev file"
install_packages build deb
build release build tarn_command
build release build tarn_shared

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
log=$(cpack --config build/CPackConfig.cmake -G DEB -B "$work" 2>&1) || { printf '%s\n' "$log" >&2 && exit 3; }
mkdir -p "$out"
for package in "$work"/*.deb; do
    mv "$package" "$out"
    echo "Wrote $out/$(basename "$package")" >&2
done
