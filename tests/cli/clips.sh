#!/usr/bin/env bash
# Saved state, --start, loops and motion blur.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
states=$source_root/tests/states

# distance A B: their root mean square difference, in levels.
distance() {
    convert "$1" "$2" -compose difference -composite -alpha off -format '%[fx:255*sqrt(mean^2+standard_deviation^2)]' info:
}

echo "a resumed render writes the frames, fields and state of a straight one"
clip=("$states/marble.ini" --size 48x32 --fps 25 --shutter 180 --shutter-samples 2)
works render "${clip[@]}" --time 0.4 -o straight/%d.png --dump fluid.u=straight/%d.npy --save-state straight/end.state
works render "${clip[@]}" --time 0.225 -o resumed/%d.png --dump fluid.u=resumed/%d.npy --save-state resumed/end.state
works render "${clip[@]}" --time 0.4 -o resumed/%d.png --dump fluid.u=resumed/%d.npy \
    --load-state resumed/end.state --save-state resumed/end.state
diff -r straight resumed

echo "--start leaves out the frames before it, and pictures change no dump"
works render "${clip[@]}" --time 0.4 --start 0.3 -o late/%d.png
[[ $(cd late && echo *) == "10.png 8.png 9.png" ]] || fail "it wrote $(ls late)"
cmp late/8.png straight/8.png
works render "$states/marble.ini" --time 0.28 --dump fluid.u=alone.npy
cmp alone.npy straight/7.npy

echo "a state opens on the other back end, and in the other API"
for scene in pool tank; do
    works render "$states/$scene.ini" --backend compute --time 0.2 --save-state "$scene.state"
    for setup in "--backend=compute" "--backend=fragment --api=gles"; do
        # shellcheck disable=SC2086
        works render "$states/$scene.ini" $setup --load-state "$scene.state" --time 0.25 --stats "${setup:10:1}.jsonl"
    done
    read -r first second < <(tail -qn 1 c.jsonl f.jsonl | jq -r '."fluid.energy" // ."sph.kinetic_energy"' | xargs)
    holds "$first > 0 && ($first / $second - 1) ^ 2 < 0.005 ^ 2"
done

echo "stored states of format version 1 open whole"
for stored in "$states"/version-1/*.state.gz; do
    name=$(basename "$stored" .state.gz)
    gunzip <"$stored" >stored.state
    works render "$states/$name.ini" --load-state stored.state --time 0.25 --stats loaded.json
    jq -e --argjson now "$(cat loaded.json)" 'to_entries | all(($now[.key] - .value | fabs) <= 1e-4 * (.value | fabs) + 1e-9)' \
        "$states/version-1/$name.json" >/dev/null || fail "$name has other figures: $(cat loaded.json)"
done

echo "what cannot work is refused, and writes nothing"
head -c 5000 pool.state >cut.state
exits 2 "cut.state: the state is cut short" render "$states/pool.ini" --load-state cut.state -o no.png
exits 2 "not a state that Tarn saved" render "$states/pool.ini" --load-state dab.ini -o no.png
truncate -s 8G huge.state # the limit grows with the scene, so that what it saves can be loaded
exits 2 "limit of 33" render "$states/pool.ini" --load-state huge.state --set fluid.dye_grid=2048x2048 -o no.png
rm huge.state
exits 2 "fluid.grid was 24 16 when it was saved, and is 48 32 here" \
    render "$states/pool.ini" --load-state pool.state --set fluid.grid=48x32 -o no.png
exits 2 "--time counts from the scene's start" render "$states/pool.ini" --load-state pool.state --time 0.1 -o no.png
exits 2 "the state was saved later" render "$states/pool.ini" --load-state pool.state --start 0.1 -o no%d.png
exits 2 "--loop needs an output with frames" render dab.ini --loop -o no.png
exits 2 "two frames or more" render dab.ini --loop --time 0 -o no%d.png
exits 2 "would overwrite" render dab.ini -o new/%d.png --stats new/./1.png
exits 2 "dab.ini" render dab.ini --save-state dab.ini
[[ -z $(find . -name 'no*') ]] || fail "something was written"

# seam SCENE_AND_OPTIONS...: sets `seam`, from the last frame to the first, and `usual`, the larger
# change of the frames before and after that.
seam() {
    rm -f loop*.png
    works render "$@" --size 96x64 --time 2 --fps 12 --loop -o loop%d.png
    [[ -f loop23.png && ! -f loop24.png ]] || fail "a loop of 2 s at 12 frames a second has 24 frames"
    seam=$(distance loop23.png loop0.png)
    usual=$(printf '%s\n' "$(distance loop22.png loop23.png)" "$(distance loop0.png loop1.png)" | sort -g | tail -n 1)
    echo "  seam $seam, usual $usual"
}

echo "a loop has no seam, and no doubled frame"
printf '[rain]\nsize = 0.06 0.04\nsoak_time = 5\nintensity = 8\n' >rain.ini
printf '[bottle]\n[pose a]\n[pose b]\nat = 0.5\nposition = 0.1 0 0\n[pose c]\nat = 2\n[stage]\nquality = low\n' >bottle.ini
printf '[bottle]\n[key a]\ncamera.yaw = 0\n[key b]\nat = 2\ncamera.yaw = 360\n[stage]\nquality = low\n' >turntable.ini
for scene in "$states/marble.ini --start=0.5" rain.ini "rain.ini --set=rain.mode=layered" bottle.ini; do
    # shellcheck disable=SC2086
    seam $scene
    holds "$seam < 1.2 * $usual && $seam > 0.2 * $usual"
done
seam turntable.ini
works render turntable.ini --size 96x64 --time 0.25 -o turned.png
holds "$(distance loop3.png turned.png) < 0.5"

echo "a blurred frame is the mean, in linear light, of the moments while the shutter is open"
works render dab.ini --fps 120 --start 0.1 -o sharp%d.png
works render dab.ini --fps 15 --start 0.2 --shutter 360 --shutter-samples 4 -o blurred%d.png
convert sharp{17,19,21,23}.png -colorspace RGB -evaluate-sequence mean -colorspace sRGB mean.png
echo "  $(distance blurred3.png mean.png) against $(distance blurred3.png sharp24.png)"
holds "$(distance blurred3.png mean.png) < 0.3 && $(distance blurred3.png sharp24.png) > 1.5"
