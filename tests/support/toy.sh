# shellcheck shell=bash
# Sourced by the scripts that drive the toy, in a window on an X server of their own.
# shellcheck source=tests/support/script.sh
source "$(dirname "${BASH_SOURCE[0]}")/script.sh"
start_display

# GLFW unloads Mesa before the leak check, so leaks.txt cannot match the blocks that Mesa keeps.
export ASAN_OPTIONS=detect_leaks=0

# open ARGUMENT...: sets window and toy.
open() {
    : >log
    "$tarn" play "$@" 2>log &
    toy=$!
    wait_for grep -q "left drag" log
    window=$(xdotool search --sync --name '^Tarn: ')
    xdotool windowfocus "$window"
}

close() {
    xdotool key q
    wait "$toy" || fail "the toy ended badly: $(cat log)"
}

click() {
    xdotool mousemove --window "$window" "$1" "$2" sleep 0.3 mousedown 1 sleep 0.2 mouseup 1 sleep 0.2
}

# drag BUTTON X Y X Y
drag() {
    xdotool mousemove --window "$window" "$2" "$3" sleep 0.2 mousedown "$1" sleep 0.2 \
        mousemove --window "$window" $((($2 + $4) / 2)) $((($3 + $5) / 2)) sleep 0.2 \
        mousemove --window "$window" "$4" "$5" sleep 0.4 mouseup "$1"
}

# shows EXPRESSION: the window makes one of ImageMagick's true.
shows() {
    screenshot "$window" now.png && [[ $(convert now.png -format "%[fx:$1]" info:) == 1 ]]
}

# shot NUMBER: presses s, and waits for that file.
shot() {
    xdotool key s
    wait_for test -f "tarn-00$1.png"
}

titled() {
    [[ $(xdotool getwindowname "$window") == "Tarn: $1" ]]
}

printf '[fluid]\ngrid = 32 16\ndye_grid = 128 64\nvelocity_fade = 1000\ndye_fade = 0\npalette = ember\n' >still.ini
