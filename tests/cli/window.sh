#!/usr/bin/env bash
# The toy in a real window.
# shellcheck source=tests/support/toy.sh
source "$(dirname "$0")/../support/toy.sh"

echo "ink: a left drag leaves dye along its path, and nowhere else"
open still.ini --size 400x200 --scale 1
drag 3 50 150 350 150
drag 1 50 50 250 50
wait_for shows 'p{60,50}.r > 0.5 && p{150,50}.r > 0.5 && p{230,50}.r > 0.5'
wait_for shows 'p{150,150}.r == 0 && p{350,50}.r == 0' || fail "dye where there was no left drag"
echo "it keeps its liquid through a resize, and r clears it"
xdotool windowsize "$window" 600 300
wait_for shows 'w == 600 && p{225,75}.r > 0.5 && p{150,50}.r < 0.5'
xdotool key r
wait_for shows 'p{225,75}.r == 0'
close

echo "pool: dye lands under the pointer, and a recording replays to the same bytes"
cat >pool.ini <<'SCENE'
[fluid]
grid = 32 16
velocity_fade = 20
palette = ember
[water]
grid = 64 32
caustics = no
[stage]
plants = no
antialias = no
shadows = no
[camera]
pitch = 60
yaw = 20
[ball]
position = 1 0.5
radius = 0.15
SCENE
echo precious >tarn-001.png
open pool.ini --scale 1 --size 320x180 --record played.ini --dump fluid.dye=dye.npy --dump fluid.u=u.npy --dump water.height=height.npy
wait_for shows 'p{80,80}.b > p{80,80}.r + 0.1'
drag 1 65 80 105 80
wait_for shows 'p{88,80}.r > p{88,80}.b'
drag 3 200 60 220 60
drag 1 160 86 230 100
wait_for shows 'p{160,86}.b > p{160,86}.r + 0.1'

echo "space pauses, the camera orbits and zooms, and screenshots replace nothing"
xdotool key space
shot 2
sleep 0.3
shot 3
cmp tarn-002.png tarn-003.png
drag 2 100 100 140 90
xdotool keydown Shift_L && drag 1 100 100 100 95 && xdotool keyup Shift_L
xdotool click 4 key Right plus plus minus
shot 4
close
[[ $(cat tarn-001.png) == precious ]] || fail "a screenshot replaced a file"
exits 1 differ compare tarn-003.png tarn-004.png
grep -q '^zoom = 1.254' played.ini
grep -q '^pitch = 48.3' played.ini
grep -q '^\[grab ' played.ini

works render played.ini -o replayed.png --dump fluid.dye=dye2.npy --dump fluid.u=u2.npy --dump water.height=height2.npy
for field in dye u height; do cmp $field.npy ${field}2.npy; done
works compare replayed.png tarn-004.png --tolerance 0
exits 2 "never replaces" play pool.ini --record played.ini
