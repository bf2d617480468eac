#!/usr/bin/env bash
# The toy in a real window: that the window system's input reaches it, and that it ends well.
# tests/toy has what the toy does with that input.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
drop_file=$2
start_display
server=$!

# GLFW unloads Mesa before the leak check, so leaks.txt cannot match the blocks that Mesa keeps.
export ASAN_OPTIONS=detect_leaks=0

# open ARGUMENT...: sets window and toy.
open() {
    : >log
    "$tarn" play "$@" 2>log &
    toy=$!
    wait_for grep -q "left drag" log
    window=$(xdotool search --sync --name '^Tarn: ')
    xdotool windowfocus --sync "$window"
}

close() {
    xdotool key q
    wait "$toy" || fail "the toy ended badly: $(cat log)"
}

# drag BUTTON X Y X Y
drag() {
    xdotool mousemove --window "$window" "$2" "$3" mousedown "$1" mousemove --window "$window" "$4" "$5" mouseup "$1"
}

# shows EXPRESSION: the window makes one of ImageMagick's true.
shows() {
    screenshot "$window" now.png && [[ $(convert now.png -format "%[fx:$1]" info:) == 1 ]]
}

titled() {
    [[ $(xdotool getwindowname "$window") == "Tarn: $1" ]]
}

# The toy takes no processor time between two looks, which wait_for spaces out.
rests() {
    local before=${ticks:-}
    ticks=$(awk '{ print $14 + $15 }' "/proc/$toy/stat")
    [[ $ticks == "$before" ]]
}

printf '[fluid]\ngrid = 32 16\ndye_grid = 128 64\nvelocity_fade = 1000\ndye_fade = 0\npalette = ember\n' >still.ini

echo "a left drag leaves dye, which outlasts a resize, full screen, and being hidden"
open still.ini --size 400x200 --scale 1 --clip 0.5
drag 3 50 100 350 100
drag 1 50 40 250 40
wait_for shows 'p{60,40}.r > 0.5 && p{230,40}.r > 0.5 && p{150,100}.r < 0.1'
xdotool windowsize "$window" 600 300
wait_for shows 'w == 600 && p{225,60}.r > 0.5'
xdotool key f
wait_for shows 'w == 1000 && h == 700'
xdotool key F11
wait_for shows 'w == 600'
xdotool windowunmap --sync "$window"
wait_for rests
xdotool windowmap --sync "$window" windowfocus --sync "$window"
wait_for shows 'p{225,60}.r > 0.5'

echo "the help and the panel are drawn, and Escape closes them"
for key in F1 Tab; do
    xdotool key r
    wait_for shows 'p{300,150}.b == 0 && p{225,60}.r == 0'
    xdotool key $key
    wait_for shows 'p{300,150}.b > 0'
    xdotool key Escape
done

echo "the bar's wall tool, a clip and a film"
xdotool key r mousemove --window "$window" 300 20
wait_for shows 'p{300,285}.b > 0'
xdotool key t m
drag 1 100 100 500 100
wait_for shows 'abs(p{300,100}.g - 0.57) < 0.05'
xdotool key c
wait_for test -f tarn-002.mp4
xdotool key m
wait_for test -f tarn-001.mp4
ffmpeg -v error -sseof -0.05 -i tarn-001.mp4 -frames:v 1 last.png
[[ $(convert last.png -format '%[fx:w == 600 && abs(p{300,100}.g - 0.57) < 0.05 && p{300,200}.g < 0.05]' info:) == 1 ]] ||
    fail "the film does not end with the wall"

echo "an error shows a file's name in its own letters"
# caption_of NAME: a digest of the error that dropping an empty file shows.
caption_of() {
    touch "$1"
    "$drop_file" "$window" "$PWD/$1"
    wait_for grep -q "$1" log
    wait_for rests
    screenshot "$window" now.png
    convert now.png -crop 600x70+0+0 -format '%#' info:
}
[[ $(caption_of жук.png) != "$(caption_of щит.png)" ]] || fail "two names look the same"

echo "a dropped scene opens, once the wall may be discarded"
"$drop_file" "$window" "$PWD/dab.ini"
opens_on_discard() {
    xdotool key d
    titled dab
}
wait_for opens_on_discard
close

echo "Ctrl-C, which a terminal sends to the whole job, ends a film and a late recording well"
rm tarn-00*
set -m
open still.ini --size 64x32
set +m
xdotool key e m
drag 1 10 16 50 16
wait_for shows 'p{30,16}.r > 0.3'
sleep 0.3
kill -INT -- "-$toy"
wait "$toy" || fail "the toy ended badly: $(cat log)"
ffprobe -v error tarn-001.mp4
works render tarn-001.ini --load-state tarn-001.state -o replayed.png
holds "$(level replayed.png 30 16 r) > 80"

echo "a moment that is saved is played on from"
open tarn-001.ini --load-state tarn-001.state --size 64x32
wait_for shows 'p{30,16}.r > 0.3'
xdotool key r
drag 1 30 4 31 4
wait_for shows 'p{30,4}.r > 0.3'
xdotool key j
wait_for test -f tarn-002.state
close
open tarn-002.ini --load-state tarn-002.state --size 64x32
wait_for shows 'p{30,4}.r > 0.3'
close
exits 2 "does not fit" play tarn-002.ini --load-state tarn-002.state --set "fluid.grid=16 8"

echo "the wheel, the middle button and the arrows move the camera, and a signal saves the recording"
printf '[water]\nmode = simple\ngrid = 32 16\ncaustics = no\n[stage]\nplants = no\nantialias = no\nshadows = no\n' >pool.ini
open pool.ini --size 140x70 --record played.ini --dump water.height=live.npy
drag 1 60 35 80 35
drag 2 50 30 60 35
xdotool click 4 key Right s
wait_for test -f tarn-001.png
kill "$toy"
wait "$toy"
grep -q '^zoom = 1.12$' played.ini
holds "($(sed -n 's/^yaw = //p' played.ini) + 15)^2 + ($(sed -n 's/^pitch = //p' played.ini) - 52)^2 < 1e-6"
grep -q '^\[drop ' played.ini
works render played.ini --dump water.height=replayed.npy
cmp live.npy replayed.npy
exits 2 "never replaces" play pool.ini --record played.ini

echo "with no desktop GL it takes GLES; at 144 Hz it steps each frame; and it saves when the display goes"
xrandr --newmode fast 100.8 1000 1000 1000 1000 700 700 700 700
xrandr --addmode screen fast
xrandr --output screen --mode fast
MESA_GL_VERSION_OVERRIDE=3.1 open still.ini --size 64x32 --record last.ini
grep -q "OpenGL ES" log
drag 1 10 16 50 16
wait_for shows 'p{30,16}.r > 0.3'
kill "$server"
status=0
wait "$toy" || status=$?
((status == 3)) || fail "a lost display gave status $status"
grep -q "the display went away$" log
grep -q "saved the recording as last.ini" log
grep -q '^step = 1/144$' last.ini
grep -q '^\[splat ' last.ini
