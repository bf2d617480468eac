#!/usr/bin/env bash
# tarn render and tarn info: options, fields, pictures as input, and bad input.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

echo "it names its renderer, and two runs give the same bytes"
exits 0 "back end" render dab.ini -o a.png --dump fluid.u=a.npy
works render dab.ini -o b.png --dump fluid.u=b.npy
cmp a.png b.png
cmp a.npy b.npy
head -c 128 a.npy | grep -aq "'shape': (16, 33)"
works info
grep -q "back end" stdout

echo "the state does not depend on --size, --fps or drawing; frame k is --time k/N"
works render dab.ini --size 33x50 --fps 25 -o 'f_%03d.png' --dump fluid.u=c.npy --dump 'fluid.v=v%d.npy' --stats s.jsonl
cmp a.npy c.npy
[[ -f f_000.png && -f f_005.png && ! -f f_006.png ]] || fail "frames 0 to 5"
works render dab.ini --size 33x50 --time 0.12 -o c.png --dump fluid.v=d.npy
cmp v3.npy d.npy
cmp f_003.png c.png
jq -se 'length == 6 and .[0]."fluid.energy" == 0 and .[5]."fluid.energy" > 0 and .[5].time == 0.2' s.jsonl

echo "a loaded field is left as it is at --time 0, and an event acts in its own step"
works render dab.ini --time 0 --load fluid.u=a.npy --dump fluid.u=e.npy
cmp a.npy e.npy
works render dab.ini --time 0.75 --set splat.dab.at=0.7 --stats s.jsonl
jq -se '.[42]."fluid.dye" == 0 and .[43]."fluid.dye" > 0' s.jsonl

echo "a picture comes out upright and in its own colours, whatever its format"
convert -size 32x16 xc:'#e8442e' -size 32x16 xc:'#2040c0' -append \( -size 32x32 xc:'#808080' \) +append 'é flag.png'
printf '[fluid]\ngrid = 16 8\ndye_grid = 64 32\npicture = "é flag.png"\n' >picture.ini
works render picture.ini --time 0 --size 64x32 -o p.png
works compare p.png 'é flag.png' --tolerance 0
for format in PNG8 PNG48 PNG32; do
    convert 'é flag.png' -interlace PNG "$format:other.png"
    works compare other.png p.png --tolerance 0
done
convert 'é flag.png' -rotate -90 -quality 100 -sampling-factor 1x1 -interlace JPEG -strip plain.jpg
{ printf '\xff\xd8\xff\xe1\x00\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0' && tail -c +3 plain.jpg; } >turned.jpg
works compare turned.jpg p.png --tolerance 3

echo "supersampling and keyframes"
works render dab.ini --supersample 3 -o super.png
works compare super.png a.png --tolerance 255 --mean 2
works render dab.ini --set key.a.ink.strength=1 --set key.b.at=0.2 --set key.b.ink.strength=0 -o dark.png
holds "$(convert dark.png -alpha off -format '%[max]' info:) == 0"

echo "bad input gets one line and its status, and no output is touched"
echo precious >kept.png
echo junk >junk.png
printf '[fluid]\n\nvorticty = 1\n' >typo.ini
refused() {
    exits "$@" -o kept.png --dump fluid.u=new.npy
    [[ $(wc -l <stderr) == 1 && $(cat kept.png) == precious && ! -e new.npy ]] || fail "$(cat stderr)"
}
printf '[bottle]\n[pose up]\nposition = 0 1 0\n[key end]\ncamera.yaw = 30\n' >keyed.ini
exits 0 "--set camera.yaw=5: warning: it does nothing, since keyframes set camera.yaw; to change one, --set key.end.camera.yaw=" \
    render -q keyed.ini --time 0 --stats s.jsonl --set camera.yaw=5
exits 0 "--set pose.up.position=" render -q keyed.ini --time 0 --stats s.jsonl --set "bottle.position=1 0 0"
works render -q keyed.ini --time 0 --stats s.jsonl --set key.end.camera.yaw=5 --set "bottle.rotation=0 0 5"
[[ ! -s stderr ]] || fail "a --set that acts gave: $(cat stderr)"
for mistake in splat splat.dap; do
    exits 0 "warning: it adds another [splat]; to change [splat dab], set splat.dab.radius" \
        render -q dab.ini --time 0 --stats s.jsonl --set $mistake.radius=0.1
done
sed 's/splat dab/splat a/' dab.ini >short.ini
works render -q short.ini --time 0 --stats s.jsonl --set splat.b.radius=0.1 --set splat.second.radius=0.1 --set splat.second2.radius=0.1
[[ ! -s stderr ]] || fail "a --set that adds a section on purpose gave: $(cat stderr)"
refused 2 "[ink] has its own, ink.transparent" render dab.ini --set stage.transparent=yes

refused 2 "typo.ini:3: " render typo.ini
refused 2 "cannot read absent.ini" render absent.ini
refused 2 "there is no scene 'pnod'" render pnod
refused 2 "allowed is 2 to 8192" render dab.ini --set fluid.grid=99999x8
refused 2 "not a finite number" render dab.ini --set fluid.viscosity=nan
refused 2 "junk.png is not a PNG" render dab.ini --set fluid.picture=junk.png
refused 2 "its shape is (17, 32), and fluid.u needs (16, 33)" render dab.ini --load fluid.u=d.npy
refused 2 "junk.png is not a .npy" render dab.ini --load fluid.u=junk.png
refused 2 "the scene has no [water]" render dab.ini --dump water.height=h.npy
refused 2 "did you mean --size" render dab.ini --sise 4x4
refused 2 "--time is -1" render dab.ini --time -1
refused 2 "no device 99" render dab.ini --device 99
refused 2 "GPU memory" render dab.ini --set fluid.grid=8192x8192 --set fluid.dye_grid=8192x8192 --set scene.memory_limit_mb=512
refused 3 "dab.ini" render dab.ini --stats dab.ini/s.jsonl
MESA_GL_VERSION_OVERRIDE=3.3 refused 3 "needs GL 4.3" render dab.ini --backend compute --device software
__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null refused 3 "EGL finds no" render dab.ini
exits 2 "would overwrite" render picture.ini -o './é flag.png'
DISPLAY='' WAYLAND_DISPLAY='' exits 3 "tarn render" play dab.ini
[[ -z $(find . -name '.tarn-*') ]] || fail "a temporary file is left"

echo "a flat scene takes a quality, and no other key of the stage; at low, ink has no sheets"
works render dab.ini --set ink.sheets=2 --set stage.quality=low -o low.png
works render dab.ini --set ink.sheets=0 -o plain.png
works render dab.ini --set ink.sheets=2 --set stage.quality=medium -o sheets.png
cmp low.png plain.png
exits 1 "" compare sheets.png plain.png --tolerance 4
refused 2 "[stage] needs a" render dab.ini --set stage.exposure=2
