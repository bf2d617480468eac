#!/usr/bin/env bash
# Baked scenery is what shading every frame gives, and is never stale. Argument: tarn.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

cat >pool.ini <<'SCENE'
[scene]
duration = 0.1
size = 160x90
[water]
grid = 48 27
caustics_grid = 96 54
[stage]
plants = no
antialias = no
[ball]
SCENE

echo "a baked pool looks as one that is shaded whole"
works render pool.ini -o whole.png
works render pool.ini --set stage.quality=medium -o baked.png
works compare whole.png baked.png --tolerance 16 --share 0.01 --mean 1.5

# A still is baked without what the water covers, and a view that is kept is baked whole.
echo "nothing changes when the camera stops"
printf '%s\n' '[drop]' 'position = 1 0.9' 'radius = 0.2' 'depth = 0.1' '[camera]' 'pitch = 15' \
    '[key a]' 'camera.yaw = 0' '[key b]' 'at = 0.03' 'camera.yaw = 30' >>pool.ini
works render pool.ini --set stage.quality=medium --fps 30 -o stops%d.png
works render pool.ini --set stage.quality=medium -o still.png
stops=(stops*.png)
works compare "${stops[-1]}" still.png --tolerance 0 --share 0 --mean 0

# last_is_fresh SECTION...: a clip's last frame has the bytes of a still that was baked only then.
last_is_fresh() {
    printf '%s\n' '[scene]' 'size = 96x54' 'duration = 0.1' '[water]' 'model = shallow' 'grid = 32 18' \
        'caustics_grid = 64 36' '[stage]' 'quality = medium' '[dig first]' 'depth = -0.5' "$@" >clip.ini
    rm -f frame*.png
    works render clip.ini --fps 30 -o frame%d.png
    works render clip.ini -o still.png
    local frames=(frame*.png)
    works compare "${frames[-1]}" still.png --tolerance 0 --share 0 --mean 0
    exits 1 "" compare "${frames[0]}" still.png
}

echo "it is baked again when the ground, the sun, a lamp or the camera changes"
last_is_fresh '[dig]' 'at = 0.07' 'position = 1.2 0.5' 'radius = 0.3' 'depth = -0.8'
last_is_fresh '[key a]' 'environment.sun_direction = 1 1 0' '[key b]' 'at = 0.1' 'environment.sun_direction = -1 1 0'
last_is_fresh '[point_light a]' 'position = 1 0.5 -0.5' '[key a]' 'point_light.a.strength = 0' '[key b]' 'at = 0.1' 'point_light.a.strength = 1'
last_is_fresh '[key a]' 'camera.yaw = 0' '[key b]' 'at = 0.1' 'camera.yaw = 30'
