#!/usr/bin/env bash
# Videos, and files that are whole or absent whatever goes wrong.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

untouched() {
    [[ $(cat "$1") == precious && -z $(find . -name '.tarn-*') ]] || fail "$1 was touched, or a temporary file is left"
}

echo "each kind of video has every frame, and its name reaches no shell"
works render dab.ini -o last.png
for type in mp4 webm gif; do
    name="-\$(touch hacked); a:b %s.$type"
    works render dab.ini --fps 25 --output="$name"
    holds "$(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 "file:$name") == 6"
    [[ $type == gif || $(ffprobe -v error -show_entries stream=color_space,color_transfer,color_primaries -of csv=p=0 "file:$name") == bt709,iec61966-2-1,bt709 ]] ||
        fail "the colour tags of the $type"
    ffmpeg -v error -y -i "file:$name" -update 1 decoded.png
    works compare decoded.png last.png --tolerance 255 --mean 4
done
works render dab.ini --time 1 -o brisk.gif
holds "$(ffprobe -v error -show_entries format=duration -of csv=p=0 brisk.gif) < 1.1"
[[ ! -e hacked ]] || fail "a name was run"

echo "a missing or failing ffmpeg destroys nothing"
echo precious >kept.mp4
exits 2 "even width" render dab.ini -o kept.mp4 --size 33x32
mkdir fake
printf '#!/bin/sh\necho "no such codec" >&2\nexit 1\n' >fake/ffmpeg
chmod +x fake/ffmpeg
PATH=$PWD/fake:$PATH exits 3 "no such codec" render dab.ini -o kept.mp4
status=0
PATH=/nowhere "$tarn" render dab.ini -o kept.mp4 2>stderr || status=$?
{ ((status == 3)) && grep -q "install it" stderr; } || fail "$(cat stderr)"
untouched kept.mp4

echo "nor does a full disk"
echo precious >kept.npy
(
    ulimit -f 8
    unset MESA_SHADER_DUMP_PATH
    MESA_SHADER_CACHE_DISABLE=true exits 3 "cannot write" render dab.ini --dump fluid.dye=kept.npy
)
untouched kept.npy

echo "nor does Ctrl-C"
"$tarn" render dab.ini --time 1e5 -o kept.mp4 --dump 'fluid.u=u%d.npy' --stats s.jsonl 2>/dev/null &
wait_for test -f u20.npy
kill -INT $!
wait $! && fail "it should have been interrupted"
untouched kept.mp4
[[ ! -e s.jsonl && $(stat -c %s u*.npy | sort -u | wc -l) == 1 ]] || fail "a file is not whole"

echo "a terminal gets a bar, and anything else plain lines"
script -qfec "timeout --foreground 5 '$tarn' render dab.ini --time 1e5 -o x.png" bar >/dev/null </dev/null &
"$tarn" render dab.ini --time 1e5 -o x.png 2>lines &
wait_for grep -q '% done, .* left' lines
wait_for grep -q '\[#*-*\] .*left' bar
[[ $(cat lines) != *$'\r'* ]] || fail "a bar in a file"
