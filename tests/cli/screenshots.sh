#!/usr/bin/env bash
# tarn compare and tarn test.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

echo "the defaults pass rounding, and catch 3 levels everywhere or one small spot"
convert -size 1280x720 gradient:'#204060-#a0b0c0' -depth 8 base.png
convert base.png -evaluate add 257 one.png
convert base.png -evaluate add 771 three.png
convert base.png -region 5x5+600+300 -evaluate add 5140 spot.png
works compare base.png one.png
exits 1 differ compare base.png three.png
exits 1 differ compare base.png spot.png --diff diff.png --json
jq -e '.pass == false and .pixels_over == 25 and .largest == 20' stdout
holds "$(level diff.png 602 302 r) == 255 && $(level diff.png 10 10 r) < 90"

convert -size 4x4 xc:'#ff000001' PNG32:faint.png
convert -size 4x4 xc:'#00ff0001' PNG32:other.png
works compare faint.png other.png
exits 1 differ compare faint.png other.png --tolerance 254

echo "--tolerance alone is exact"
works compare base.png three.png --tolerance 3
exits 1 differ compare base.png three.png --tolerance 2
works compare base.png spot.png --tolerance 20
exits 1 differ compare base.png spot.png --tolerance 19
works compare base.png spot.png --tolerance 0 --share 0.0001
exits 2 "cannot read" compare base.png absent.png

echo "one missing drop is caught"
printf '[scene]\nduration = 0.1\nsize = 160x90\n[water]\ngrid = 128 64\ncaustics_grid = 128 64\n[stage]\nplants = no\n' >pool.ini
works render pool.ini -o calm.png
works render pool.ini -o drop.png --set drop.one.depth=0.005
exits 1 differ compare calm.png drop.png

echo "a missing picture fails, --update stores it, and a change fails again"
mkdir -p scenes/deeper
odd='<b onload="x">&amp;'$'\x01\xff'
for name in first deeper/second "$odd"; do cp dab.ini "scenes/$name.ini"; done
exits 1 "3 of 3" test scenes
works test scenes --update
works test scenes
echo "amount = 2" >>scenes/first.ini
exits 1 "1 of 3" test scenes --junit j.xml --report r.html
[[ $(xmllint --xpath 'concat(count(//testcase), //testcase[failure]/@name, //testcase[1]/@name)' j.xml) == '3first<b onload="x">&amp;??' ]] || fail "$(cat j.xml)"
[[ $(grep -o 'data:image/png' r.html | wc -l) == 9 && $(cat r.html) != *'<b onload'* ]] || fail "the report"
grep -o 'base64,[^"]*' r.html | sed -n 1p | cut -d, -f2 | base64 -d >shown.png
works compare shown.png scenes/first.png --tolerance 0

echo "filters and shards"
works test scenes --filter second
exits 2 "must end in .xml" test scenes --junit scenes/first.ini
exits 2 "no .ini scenes" test scenes --filter nothing
works test scenes --shard 2/2
exits 1 "1 of 2" test scenes --shard 1/2
exits 2 "I from 1 to N" test scenes --shard 3/2

echo "another renderer is named as the likely cause, and can have its own picture"
works info
renderer=$(sed -n 's/^in use: \(..\).*/\1/p' stdout)
LC_ALL=C sed -i "s/\(Renderer.\)$renderer/\1XY/" scenes/first.png
exits 1 "" test scenes/first.ini
grep -q "likely cause is the renderer: the picture was stored on XY" stdout
cp scenes/first.png shared.png
works test scenes --update --per-renderer --filter first
cmp shared.png scenes/first.png
works test scenes

echo "a broken scene is an error, and the rest still run"
echo "[nonsense]" >scenes/broken.ini
exits 2 "broken.ini:1:" test scenes
grep -qx "3 passed, 1 failed" stdout

echo "every folder is searched once, however deep or linked, and every --filter counts"
deep=tree$(printf '/d%.0s' {1..40})
mkdir -p "$deep" elsewhere
for name in tree/top "$deep/bottom" elsewhere/linked; do cp dab.ini "$name.ini"; done
ln -s .. tree/d/loop
ln -s .. tree/outside
ln -s ../elsewhere tree/link
ln -s ../elsewhere tree/twice
exits 0 "skipped tree/d/loop" test tree --update --time 0
grep -qx "3 passed, 0 failed" stdout
works test tree --time 0 --filter top --filter '*bottom'
grep -qx "2 passed, 0 failed" stdout
exits 2 "too long a run" test tree/top.ini --time 1e9 --set scene.step=1e-6
