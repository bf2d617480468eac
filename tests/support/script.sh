# shellcheck shell=bash
# Sourced by the test scripts, whose first argument is the tarn command. They run in a new folder.
set -Eeuo pipefail
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND" >&2' ERR

tarn=$1
source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
export source_root
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# exits STATUS TEXT ARGUMENT...: tarn must end with that status, and say TEXT on standard error.
exits() {
    local wanted=$1 text=$2 status=0
    shift 2
    "$tarn" "$@" >stdout 2>stderr || status=$?
    ((status == wanted)) || fail "tarn $* ended with $status, not $wanted: $(cat stderr)"
    [[ $(cat stderr) == *"$text"* ]] || fail "tarn $* said '$(cat stderr)', not '$text'"
}

works() {
    exits 0 "" "$@"
}

# holds EXPRESSION: fails unless the awk expression is true.
holds() {
    awk "BEGIN { exit !($1) }" || fail "not true: $1"
}

# level FILE X Y CHANNEL: from 0 to 255, with y from the top.
level() {
    convert "$1" -format "%[fx:round(255*p{$2,$3}.$4)]" info:
}

# Starts an X server of our own, and points DISPLAY at it. Left to reset between two clients, it
# would refuse the second.
start_display() {
    Xvfb -displayfd 3 -screen 0 1000x700x24 -nolisten tcp -noreset 3>display 2>/dev/null &
    wait_for test -s display
    DISPLAY=:$(cat display)
    export DISPLAY
}

# wait_for COMMAND...: until it succeeds, for two minutes at most.
wait_for() {
    local deadline=$((SECONDS + 120))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "gave up waiting for: $*"
        sleep 0.1
    done
}

screenshot() {
    xwd -silent -id "$1" | convert xwd:- "$2"
}

cat >dab.ini <<'SCENE'
[scene]
duration = 0.2
size = 64x32
[fluid]
grid = 32 16
dye_grid = 64 32
[splat dab]
position = 0.5 0.7
radius = 0.15
velocity = 2 -1
color = #ff4000
SCENE
