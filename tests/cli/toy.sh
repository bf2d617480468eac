#!/usr/bin/env bash
# The toy's keys, its panel, files that are dropped or saved, and the hand.
# shellcheck source=tests/support/toy.sh
source "$(dirname "$0")/../support/toy.sh"
drop_file=$2

echo "the hint shows, and h brings up the help"
open still.ini --size 700x400 --scale 1
wait_for shows 'maxima > 0.5'
xdotool key h
wait_for shows 'p{350,200}.b > 0'
xdotool key Escape
wait_for shows 'p{350,200}.b == 0'
xdotool key F1
wait_for shows 'p{350,200}.b > 0'
xdotool key h
wait_for shows 'p{350,200}.b == 0'

echo "a preset in the panel changes the scene, which is then saved beside an older one"
echo precious >tarn-001.ini
xdotool key p
wait_for shows 'p{200,390}.r > 0'
click 100 87
click 130 110
click 50 41
wait_for test -f tarn-002.ini
grep -q '^viscosity = 0.004$' tarn-002.ini
[[ $(cat tarn-001.ini) == precious ]] || fail "a saved scene replaced a file"

echo "a typed value is taken, though Return is only tapped, and a slider is dragged"
xdotool keydown Control_L && click 120 218 && xdotool keyup Control_L sleep 0.3 type 0.0123
xdotool sleep 0.3 key --delay 0 Return sleep 0.3
drag 1 50 318 300 318
click 50 41
wait_for grep -q '^viscosity = 0.0123$' tarn-003.ini
holds "$(sed -n 's/^vorticity = //p' tarn-003.ini) > 10"
xdotool key Tab

echo "v shows the fields, and w lays rain over the scene and takes it off, and the dye stays"
drag 1 400 100 600 100
wait_for shows 'p{500,100}.r > 0.5'
xdotool key v sleep 0.3 key v
wait_for shows 'p{500,100}.r < 0.3'
xdotool key v v v v w
wait_for shows 'p{100,250}.g > 0'
xdotool key w
wait_for shows 'p{100,250}.g == 0 && p{500,100}.r > 0.5'

echo "a broken file shows its error and keeps the liquid, and a mended one is loaded"
echo "vorticty = 1" >>still.ini
wait_for grep -q "still.ini:7: " log
wait_for shows 'p{350,17}.r > 0.4 && p{500,100}.r > 0.5'
printf '[fluid]\ngrid = 32 16\ndye_grid = 64 32\n[ink]\nbackground_color = #00f\n' >still.ini
wait_for shows 'p{350,17}.r < 0.1 && p{500,100}.b > 0.7'

echo "f fills the screen and comes back"
xdotool key f
wait_for shows 'w == 1000 && h == 700'
xdotool key F11
wait_for shows 'w == 700'

echo "a dropped picture is marbled, or goes behind the rain; a dropped scene opens; junk is refused"
xdotool windowsize "$window" 240 136
convert -size 64x64 xc:'#00c000' green.png
"$drop_file" "$window" "$PWD/green.png"
wait_for titled marble
wait_for shows 'p{120,20}.g > p{120,20}.r + 0.3'
xdotool key 6
wait_for titled rain
wait_for shows 'mean.g < mean.r + 0.1'
"$drop_file" "$window" "$PWD/green.png"
wait_for shows 'p{120,20}.g > p{120,20}.r + 0.2'
"$drop_file" "$window" "$PWD/log"
wait_for grep -q "log is not a PNG" log
titled rain
echo "vorticty = 1" | cat dab.ini - >mended.ini
"$drop_file" "$window" "$PWD/mended.ini"
wait_for grep -q "mended.ini:12: " log
cp dab.ini mended.ini
wait_for titled mended
printf 'v 0 0 0\nv .1 0 0\nv 0 .1 0\nv 0 0 .1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n' >corner.obj
"$drop_file" "$window" "$PWD/corner.obj"
wait_for titled potion
close

has_written() {
    (($(grep -c wrote log) > $1))
}

# in_a_frame XDOTOOL...: the screenshot proves that the toy has seen it, however slow its frames are.
in_a_frame() {
    local before
    before=$(grep -c wrote log || true)
    xdotool "$@" sleep 0.2 key s
    wait_for has_written "$before"
}

# replays SCENE FIELD BUTTON...: after a drag with each button, the recording gives the same field.
replays() {
    open "$1.ini" --size 200x150 --record "$1-played.ini" --dump "$2=live.npy"
    for button in "${@:3}"; do
        in_a_frame mousemove --window "$window" 100 80
        in_a_frame mousedown "$button"
        in_a_frame mousemove --window "$window" 140 50 sleep 0.3
        in_a_frame mouseup "$button"
    done
    close
    works render "$1-played.ini" -o replayed.png --dump "$2=replayed.npy"
    cmp live.npy replayed.npy
}

echo "a bottle is carried and tilted, the water pushed and its tank tilted, and the glass wiped"
printf '[bottle]\n[stage]\nantialias = no\nshadows = no\n' >bottle.ini
replays bottle bottle.plane 3 1
grep -Eq '^rotation = .* -[0-9]{2,}' bottle-played.ini
grep -Eq '^position = 0\.0[3-9][0-9]* 0\.0' bottle-played.ini
printf '[sph]\nspacing = 0.1\n[block]\nmax = 2 0.2 1\n[stage]\nantialias = no\nshadows = no\n' >tank.ini
replays tank sph.position 1 3
grep -q '^\[push ' tank-played.ini
grep -q '^\[hold ' tank-played.ini
printf '[rain]\nsoak_time = 5\n' >glass.ini
replays glass rain.drops 1
grep -q '^\[wipe ' glass-played.ini
