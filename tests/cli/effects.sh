#!/usr/bin/env bash
# Rain, bottles and particles through the command: their files, their fields, and bad input.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

shape_is() {
    head -c 128 "$1" | grep -aq "'shape': ($2)" || fail "$1 has the wrong shape"
}

echo "rain: its own tiles, written and read back, give the same picture; drops load again"
works tiles .
printf '[scene]\nsize = 96x54\nduration = 0\n[rain]\nmode = layered\nsize = 0.05 0.03\n' >layers.ini
works render layers.ini -o own.png
works render layers.ini -o read.png --set rain.runs_tile=runs_tile.png --set rain.droplets_tile=droplets_tile.png \
    --set rain.distortion_tile=distortion_tile.png
works compare own.png read.png --tolerance 255 --mean 1.5
printf '[scene]\nduration = 0\n[rain]\n' >dry.ini
works render dry.ini --dump rain.drops=none.npy
shape_is none.npy "0, 4"
works render dry.ini --time 1 --dump rain.drops=wet.npy
works render dry.ini --load rain.drops=wet.npy --dump rain.drops=again.npy
cmp wet.npy again.npy

echo "a bottle from an OBJ file holds its share, and a flat one is refused"
printf 'o Cube\nv -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv -1 2 -1\nv 1 2 -1\nv 1 2 1\nv -1 2 1\nvn 0 1 0\n' >open.obj
printf 'f %s\n' '1//1 2//1 3//1 4//1' '1 5 6 2' '2 6 7 3' '3 7 8 4' '4 8 5 1' >>open.obj
{ cat open.obj && echo 'f 8 7 6 5'; } >cube.obj
printf '[scene]\nduration = 0\n[bottle a]\nmesh = cube.obj\nfill = 0.25\n[bottle b]\n' >two.ini
works render two.ini --dump bottle.a.plane=plane.npy --stats s.jsonl
shape_is plane.npy "4,"
holds "($(od -An -f -j 140 plane.npy) - 0.5)^2 < 1e-10"
jq -e '."bottle.b.foam" == 0' s.jsonl
head -n 11 open.obj >flat.obj
exits 2 "flat.obj: the mesh holds no liquid" render two.ini --set bottle.a.mesh=flat.obj
exits 2 "needs a target" render two.ini --set pose.p.at=1
exits 2 "no such thing" render two.ini --set pose.p.target=c
works render dab.ini --set bottle.fill=1 --time 0 --stats shared.json

echo "particles are there at time 0, load again, and need no compute shaders"
printf '[scene]\nduration = 0\n[sph]\nspacing = 0.1\n[block]\nmax = 0.4 0.5 0.6\n' >tank.ini
works render tank.ini --dump sph.position=p.npy --dump sph.neighbors=n.npy --stats s.jsonl
shape_is p.npy "120, 3"
shape_is n.npy "120,"
jq -e '."sph.count" == 120 and (."sph.support_radius" - 0.2 | fabs) < 1e-6' s.jsonl
printf '[scene]\nduration = 0\n[sph]\nspacing = 0.1\n' >empty.ini
works render empty.ini --load sph.position=p.npy --dump sph.neighbors=m.npy
cmp n.npy m.npy
exits 2 "allowed is 16777216" render tank.ini --set sph.spacing=0.0001
MESA_GL_VERSION_OVERRIDE=3.3 works render tank.ini --device software --dump sph.neighbors=m.npy
cmp n.npy m.npy

echo "a long run with no GPU says so before it starts"
"$tarn" render tank.ini --time 900 --stats long.jsonl --set sph.spacing=0.05 --device software 2>warning &
for _ in {1..300}; do
    grep -q "take about" warning || sleep 0.2
done
kill $!
grep -q "960 particles take about .* minutes on two cores; --set sph.spacing=" warning

echo "a source that would make no liquid is refused"
exits 2 "the block has no particles" render tank.ini --set 'block.min=5 0 0' --set 'block.max=6 1 1'
exits 2 "the block has no particles" render tank.ini --set sph.spacing=5
exits 2 "raise it, or leave it out" render tank.ini --set sph.max_particles=100
exits 2 "outside the tank" render empty.ini --set 'spout.position=9 0 0'
exits 2 "pours nothing" render empty.ini --set 'spout.velocity=0 0 0'
exits 2 "is a [spout]" render empty.ini --set 'emitter.position=1 1 1'
works render empty.ini --stats s.jsonl --set 'collider.rotation=0 0 9' --set 'pose.rotation_degrees=0 0 9'
exits 2 "did you mean 'spin_degrees'" render dab.ini --set obstacle.spin=9

echo "a collider is a mesh, a height map or a free body, and what cannot be one is refused"
printf 'v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nf 1 2 3 4\n' >sheet.obj
cat >open.ini <<'END'
[scene]
duration = 0.5
size = 96x54
[sph]
walls = none
spacing = 0.1
max_particles = 100
[block]
min = 0 0.3 0
max = 0.2 0.5 0.2
[collider sheet]
mesh = sheet.obj
material = wood
position = 0 0.2 0
[collider ball]
density = 500
position = -0.6 0.5 0
END
works render open.ini --stats s.jsonl -o open.png
tail -n 1 s.jsonl | jq -e '."sph.count" == 8 and ."sph.retired" == 0 and (."collider.ball.y" - 0.3 | fabs) < 0.01'
works render open.ini --stats s.jsonl --set collider.ball.height_map=open.png --set collider.ball.density=0 --time 0 --set environment.sky=garden -o map.png
exits 2 "cannot move freely" render open.ini --set collider.ball.height_map=open.png
printf 'v -9 -9 -9\nv 30 -9 -9\nv -9 30 -9\nv -9 -9 30\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n' >huge.obj
exits 2 "wholly inside colliders" render open.ini --set collider.sheet.mesh=huge.obj
exits 2 "go together" render open.ini --set collider.ball.shape=mesh
for i in {1..16}; do printf '[collider %d]\nmesh = sheet.obj\nmesh_scale = %d/100\n' "$i" "$i"; done | cat open.ini - >many.ini
exits 2 "at most 16 different meshes" render many.ini
exits 2 "set mesh_scale" render open.ini --set collider.sheet.mesh_scale=1000
exits 2 "poses move the others" render open.ini --set 'collider.sheet.velocity=1 0 0'
exits 2 "only a mesh has its own material" render open.ini --set collider.ball.material=own
