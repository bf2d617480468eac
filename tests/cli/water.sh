#!/usr/bin/env bash
# Beds, springs and bodies through the command: their files, their figures, and bad input.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

# ends_with EXPRESSION: jq finds it true of the last frame's figures.
ends_with() {
    tail -n 1 s.jsonl | jq -e "$1" >/dev/null || fail "not $1 in $(tail -n 1 s.jsonl)"
}

printf '[scene]\nduration = 0\n[water]\nsize = 2 2\ndepth = 0.5\ngrid = 16 16\ncaustics = no\n' >tank.ini

echo "a height map of any depth is the bed, upright, and a dumped bed loads again"
for depth in 8 16; do
    convert -size 64x64 gradient:white-black -depth $depth ramp.png
    works render tank.ini --set water.bed=ramp.png --set 'water.bed_range=-0.3 0.1' --stats s.jsonl --dump water.bed=bed.npy
    ends_with '(."water.volume" - 0.45 | fabs) < 0.01'
    holds "($(od -An -f -j 128 -N 4 bed.npy) + 0.29)^2 < 1e-5"
done
works render tank.ini --set water.model=shallow --load water.bed=bed.npy --dump water.bed=again.npy
cmp bed.npy again.npy
exits 2 "water.bed needs (8, 16)" render tank.ini --set water.model=shallow --set 'water.grid=16 8' --load water.bed=bed.npy
exits 2 "a bed needs model" render tank.ini --set water.bed=ramp.png --set water.model=ripples

echo "a spring gives its flow while it lasts, and a dig its hollow"
works render tank.ini --time 1 --stats s.jsonl --set spring.a.flow=0.2 --set spring.a.until=0.5 \
    --set dig.b.radius=0.3 --set dig.b.depth=0.1 --set dig.b.until=0.25
ends_with '(."water.volume" - 2.1 | fabs) < 1e-4 and (."water.mean_height" - (0.1 - 0.0283) / 4 | fabs) < 1e-4'
exits 2 "[spring] needs water.model" render tank.ini --set spring.a.flow=1 --set water.model=ripples

echo "a body starts where it is told, and floats at its draught whatever its model's units"
printf 'v %s\n' '0 0 0' '60 0 0' '60 40 0' '0 40 0' '0 0 20' '60 0 20' '60 40 20' '0 40 20' >tub.obj
printf 'f %s\n' '1 2 3 4' '1 5 6 2' '2 6 7 3' '3 7 8 4' '4 8 5 1' >>tub.obj
printf '[body tub]\nmesh = tub.obj\nmesh_up = z\nmesh_scale = 0.01\ndensity = 250\nheight = 0.2\nposition = 0.7 1.2\n' >>tank.ini
printf '[body stone]\nat = 0.5\nradius = 0.05\ndensity = 2600\nposition = 1.6 0.3\n' >>tank.ini
works render tank.ini --stats s.jsonl
ends_with '(."body.tub.y" - 1.2 | fabs) < 1e-6 and (."body.tub.height" - 0.2 | fabs) < 1e-6 and ."body.stone.x" == null'
works render tank.ini --time 4 --fps 1 --stats s.jsonl
ends_with '(."body.tub.height" - 0.05 | fabs) < 0.001 and (."body.stone.height" + 0.45 | fabs) < 0.001'
exits 2 "set mesh_scale" render tank.ini --set body.tub.mesh_scale=1
exits 2 "name one" render tank.ini --set steer.a.speed=1
exits 2 "no [body raft]" render tank.ini --set grab.a.target=raft

echo "a boat that is steered comes about, and arrives"
printf '[water]\nsize = 30 30\ndepth = 2\ngrid = 16 16\ncaustics = no\n[body boat]\nshape = boat\n' >boat.ini
printf '[steer home]\nuntil = 20\nposition = 6 20\n' >>boat.ini
works render boat.ini --time 20 --fps 1 --stats s.jsonl
ends_with 'hypot(."body.boat.x" - 6; ."body.boat.y" - 20) < 1.5'

echo "a body outside a pool, and an environment that is broken, too large or no panorama, are refused by name"
exits 2 "50 50 is outside the pool" render tank.ini --set 'body.a.position=50 50'
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 64 +X 128\n\2\2' >cut.hdr
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 50000 +X 100000\n' >vast.hdr
printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8192 +X 16384\n' >16k.hdr
convert -size 8200x8 xc:white wide.png
exits 2 "cut.hdr" render tank.ini --set environment.file=cut.hdr
exits 2 "vast.hdr" render tank.ini --set environment.file=vast.hdr
exits 2 "16k.hdr is 16384 pixels wide; an environment may be at most 8192" render tank.ini --set environment.file=16k.hdr
exits 2 "under 128 megapixels" render tank.ini --set stage.tiles=16k.hdr
exits 2 "wide.png is 8200 pixels wide" render tank.ini --set environment.file=wide.png
exits 2 "ramp.png is 64x64" render tank.ini --set environment.file=ramp.png

echo "on land, a bottle with no position gets a warning"
exits 0 "give it a position" render tank.ini --set water.terrain=lake --set bottle.fill=0.5 --stats s.jsonl

echo "a lake at rest has no height, however high its banks"
works render tank.ini --time 0 --set water.terrain=lake --stats s.jsonl
ends_with '."water.max_height" < 1e-6 and ."water.volume" > 0.1'

echo "a bottle beside a pool does not move a camera that dives"
printf '%s\n' '[scene]' 'size = 64x36' 'duration = 0' '[water]' 'grid = 16 8' 'caustics = no' '[camera]' 'pitch = -10' \
    '[stage]' 'plants = no' 'shadows = no' 'quality = low' >dive.ini
works render dive.ini -o alone.png
works render dive.ini --set bottle.fill=0.5 -o beside.png
works compare alone.png beside.png --share 0.02

echo "a camera beyond the pool's edge stays above the ground"
works render dive.ini --set 'camera.target=0.5 0' -o edge.png
works render dive.ini --set 'camera.target=0.5 0' --set water.underwater=no -o dry.png
works compare edge.png dry.png --share 0.02 --tolerance 32
