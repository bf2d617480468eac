# shellcheck shell=bash
# tools/packages.sh, with what the browser's tests and the JavaScript's lint need.
# shellcheck source=tools/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/packages.sh"

needs[browser]="to test the page: chromium unzip imagemagick ffmpeg"
needs[npm]="to check JavaScript: nodejs npm"

# From npm's registry, if the lock file is newer than what is there.
install_node_modules() {
    local folder=$root/tests/web
    command -v npm >/dev/null || install_packages npm
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        (cd "$folder" && npm ci --no-audit --no-fund --ignore-scripts --loglevel error >&2)
}
